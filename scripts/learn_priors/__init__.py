"""Learns what `auto` believes before it sees a history, from public data."""

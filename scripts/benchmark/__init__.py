"""Times effortcast beside its peers. See docs/speed.md."""

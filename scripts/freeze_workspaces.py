"""Archive a build's database and export: ``python -m scripts.freeze_workspaces BINARY ARCHIVE.tgz``.

Run it once for each new format, as ``freeze_stored.py`` is. The workspace is the made-up tracker.
"""

import json
import sqlite3
import sys
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

from .freeze_stored import ownerless
from .serving import Server, serving

EDITS = [
    {"action": "role", "column": "Issue Type", "role": "left_out"},
    {"action": "add", "section": "work", "option": "leave_out", "values": ["DEMO-67"]},
    {"action": "set", "section": "bid", "option": "rate", "value": "95,50"},
    {"action": "set", "section": "bid", "option": "margin", "value": "20"},
    {"action": "set", "section": "plan", "option": "deadline", "value": "2026-08-10"},
    {"action": "set", "section": "proposal", "option": "assumptions", "value": ["One round of review"]},
]


def fill(server: Server, folder: Path) -> None:
    path = "workspaces/" + json.loads(server.ask("workspaces", {"example": "tracker"}))["id"]
    server.ask(f"{path}/saved", {"question": "plan"})
    server.ask(f"{path}/edits", EDITS)
    opened = server.ask(f"{path}/saved", {"question": "proposal", "name": "First offer"})
    quote = json.loads(opened)["saved"][0]["id"]
    (folder / "opened.json").write_bytes(opened)
    (folder / "quote.json").write_bytes(server.ask(f"{path}/saved/{quote}?download=quote.json"))
    (folder / "export.zip").write_bytes(server.ask(f"{path}/export"))


def freeze(binary: Path, archive: Path) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        data = folder / "data/effortcast"
        with serving(binary, data) as server:
            fill(server, folder)
        with closing(sqlite3.connect(data / "workspaces.sqlite")) as database:
            database.executescript("PRAGMA secure_delete = ON; DELETE FROM token")
        with tarfile.open(archive, "w:gz") as packed:
            for path in sorted(folder.iterdir()):
                packed.add(path, path.name, filter=ownerless)


if __name__ == "__main__":
    freeze(Path(sys.argv[1]), Path(sys.argv[2]))

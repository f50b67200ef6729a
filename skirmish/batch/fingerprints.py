"""Digests by which a resumed job, or a worker on another machine, is known to be playing the same fights."""

from collections.abc import Iterable
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

from skirmish.batch.chunks import Chunk, Matchup, lightened
from skirmish.scenario.document import Document
from skirmish.version import VERSION

_DECISIVE = ("batch", "campaign", "data", "engine", "ground", "play", "prepare", "scenario", "studies")


def digest(parts: Iterable[object]) -> str:
    return sha256(
        b"".join(sha256(p if isinstance(p, bytes) else ascii(p).encode()).digest() for p in parts)
    ).hexdigest()


@cache
def of_engine() -> str:
    """The version, and a digest of all the code and data that can change a result."""
    package = Path(__file__).parent.parent
    files = (f for folder in _DECISIVE for f in (package / folder).rglob("[!.]*") if f.suffix in (".py", ".yaml"))
    ordered = sorted(files, key=lambda file: file.relative_to(package).as_posix())
    sources = [file.read_bytes().replace(b"\r\n", b"\n") for file in ordered]
    return f"{VERSION}+{digest(sources)[:12]}"


@lru_cache(maxsize=2)
def of_document(document: Document) -> str:
    return digest([document.to_yaml(), *lightened(document).attachments.values()])


def of_matchup(matchup: Matchup) -> str:
    before = matchup.start.before and of_document(matchup.start.before)
    return digest(
        [
            of_document(matchup.document),
            matchup.start.steps,
            matchup.start.afresh,
            before,
            sorted(matchup.tactics or ()),
            matchup.changes,
            *([matchup.series.fingerprint()] if matchup.series else ()),
        ]
    )


def of_chunk(chunk: Chunk) -> str:
    return digest([of_matchup(chunk.matchup), chunk.seed, chunk.first, chunk.count, chunk.wants, chunk.choice])[:32]

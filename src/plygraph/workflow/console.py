"""What a run of the workflow prints: a line for each job, and then what it has made. Its log file keeps the rest."""

import logging
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from plygraph.support.phrases import count, listed

_KIND_BY_SUFFIX = {
    "png": "figure file",
    "pdf": "figure file",
    "svg": "figure file",
    "gif": "figure file",
    "html": "page",
    "md": "page",
    "parquet": "table",
    "csv": "table",
}


class Notice(NamedTuple):
    """Something that a run leaves out or makes again. It is told in full at the start, and in brief at the end."""

    what: str
    why: str = ""

    def __str__(self) -> str:
        return f"{self.what} {self.why}".strip()


class BriefConsole(logging.Filter):
    """A filter for Snakemake's handler of the terminal. Warnings and errors pass as they are."""

    def __init__(self) -> None:
        super().__init__()
        self.made: Counter[str] = Counter()
        self._jobs: dict[int, Any] = {}
        self._finished = ""

    def filter(self, record: logging.LogRecord) -> bool:
        """Returns whether a record is shown. It notes each job, and turns a report of progress into that job's line."""
        fields = vars(record)
        event = getattr(fields.get("event"), "value", None)  # an enum of Snakemake's, which not every record has
        if event == "job_info":
            self._jobs[fields["jobid"]] = record
        elif event == "job_finished" and (job := self._jobs.get(fields["job_id"])):
            self._finished = " ".join([job.rule_name, *map(str, dict(job.wildcards).values())])
            self.made.update(map(_kind, job.output))
        elif event == "progress":
            record.msg, record.args = f"{fields['done']}/{fields['total']} {self._finished}", ()
            fields["event"] = None  # or Snakemake's formatter would write its own words
            return True
        # Snakemake's notice that it restarts a job has no event of its own.
        return record.levelno >= logging.WARNING or "restart" in str(record.msg)

    def attach(self, logger: logging.Logger) -> None:
        """Adds this filter to the logger's handlers of the terminal, and not to those of files."""
        for handler in logger.handlers:
            if isinstance(handler, logging.StreamHandler) and not isinstance(handler, logging.FileHandler):
                handler.addFilter(self)

    def closing_words(self, notices: Sequence[Notice], orphans: Sequence[str], index: Path) -> str:
        """Returns what a run says at its end: what it made, what it left out, and which page to open."""
        made = [count(self.made[kind], kind) for kind in ("figure file", "page", "table") if self.made[kind]]
        lines = [
            f"Made {listed(made)}." if made else "Done.",
            *dict.fromkeys(notice.what for notice in notices),  # a variant's outputs may have been chosen twice
        ]
        if orphans:
            lines.append(f"Left by variants that are no longer listed, and safe to delete: {', '.join(orphans)}.")
        if index.exists():
            lines.append(f"To see it all, open {index.as_posix()}")
        return "\n".join(lines)


def _kind(file: str) -> str:
    """Returns what an output counts as in the closing words, or nothing if it is not counted."""
    suffix = str(file).rpartition(".")[2]
    suffix = suffix.partition(" ")[0]  # Snakemake may put a remark after a file's name
    return _KIND_BY_SUFFIX.get(suffix, "")

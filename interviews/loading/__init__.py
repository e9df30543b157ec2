"""From a file, and a researcher's choices about it, to what a study keeps."""

from interviews.loading.entry import DocumentEntry, Entry, GuideEntry, PicturesEntry
from interviews.loading.lists import ListEntry
from interviews.loading.transcripts import TranscriptEntry

__all__ = ["ENTRIES", "GuideEntry", "ListEntry", "TranscriptEntry"]

ENTRIES: dict[str, type[Entry]] = {
    "guide": GuideEntry,
    "people": ListEntry,
    "transcript": TranscriptEntry,
    "document": DocumentEntry,
    "pictures": PicturesEntry,
}

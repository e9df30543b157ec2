"""From a file, and a researcher's choices about it, to what a study keeps."""

from interviews.loading.entry import DocumentEntry, Entry, GuideEntry, PicturesEntry
from interviews.loading.lists import ListEntry
from interviews.loading.real_surveys import RealSurveyEntry
from interviews.loading.transcripts import TranscriptEntry

__all__ = ["ENTRIES", "GuideEntry", "ListEntry", "RealSurveyEntry", "TranscriptEntry"]

ENTRIES: dict[str, type[Entry]] = {
    "guide": GuideEntry,
    "people": ListEntry,
    "survey": RealSurveyEntry,
    "transcript": TranscriptEntry,
    "document": DocumentEntry,
    "pictures": PicturesEntry,
}

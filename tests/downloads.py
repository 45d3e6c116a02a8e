"""The downloaded models, for tests that have a model folder of their own."""

from gistline.languages import LANGUAGES
from gistline.models.hub import hub_folder

_PACKS = [LANGUAGES[code] for code in ("en", "zh")]
_ENCODERS = [hub_folder(name) for pack in _PACKS for name in (pack.encoder, pack.shortener_base)]


def lend_encoders(folder):
    """Or each such folder would have to fetch them."""
    folder.mkdir(exist_ok=True)
    for encoder in _ENCODERS:
        (folder / encoder.name).symlink_to(encoder)
    return folder

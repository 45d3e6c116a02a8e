"""Keeps a headline or summary from saying what later reports have overturned."""

from collections import defaultdict

from gistline.domain.summary import KeySentence, Proposal
from gistline.figures import Figure, current, tolls
from gistline.languages import LANGUAGES
from gistline.languages.scripts import plain


class Updates:
    def __init__(self, proposal: Proposal) -> None:
        self._language = proposal.language
        reports: dict[int, list[Figure]] = defaultdict(list)
        for sentence in proposal.sentences:
            reports[sentence.article] += tolls(sentence.text, proposal.language)
        self._standing = current(reports.values())
        # A part may be told by an article that also has the whole as it stands: "Two rescuers die as toll reaches 61".
        self._parts = {
            (toll.kind, toll.count, toll.who)
            for report in reports.values()
            for toll in report
            if toll.who and self._standing[toll.kind] in report
        }
        has_titles = any(sentence.is_title for sentence in proposal.sentences)
        told = [(one.article, plain(one.text)) for one in proposal.sentences if one.is_title == has_titles]
        self._turns = [turn for turn in LANGUAGES[proposal.language].turns if turn.has_happened(told)]

    def overturn(self, text: str, source: KeySentence) -> bool:
        """Whether it gives an old toll, a part of one as the whole, or a state that its source or the story ends."""
        if self._standing and not all(map(self._stands, tolls(text, self._language))):
            return True
        said, whole = plain(text), plain(source.text)
        return any(
            turn.is_told_in(whole) or (turn in self._turns and not turn.after.search(whole))
            for turn in LANGUAGES[self._language].turns
            if turn.before.search(said) and not turn.after.search(said)
        )

    def _stands(self, figure: Figure) -> bool:
        standing = self._standing.get(figure.kind)
        if not standing:
            return True
        return standing.count in figure.allowed or (figure.kind, figure.count, figure.who) in self._parts

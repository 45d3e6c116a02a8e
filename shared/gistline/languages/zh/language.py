"""Chinese, in either script."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, pairwise

import rjieba

from gistline.domain.parse import Token
from gistline.domain.subject import Section
from gistline.languages import generic
from gistline.languages.base import ArticleTerms, Language
from gistline.languages.grams import grams
from gistline.languages.length import HALF_CHARACTERS
from gistline.languages.memo import memo
from gistline.languages.naming import NameReader
from gistline.languages.numbers import NumberWords
from gistline.languages.scripts import HAN, plain, simplified
from gistline.languages.syntax import Grammar
from gistline.languages.syntax import words as word_set
from gistline.languages.zh import parse_labels
from gistline.languages.zh.date_spellings import respell_date
from gistline.languages.zh.field_names import FIELD_NAMES
from gistline.languages.zh.headlines import TITLES
from gistline.languages.zh.hedges import TRUTH_CUES
from gistline.languages.zh.notices import NOTICES
from gistline.languages.zh.section_words import SECTION_WORDS
from gistline.languages.zh.turns import TURNS
from gistline.languages.zh.unit_rules import ChineseUnits
from gistline.lexicon.usage import usage
from gistline.parsing import Parser

_LONGEST_NAME = 6
_BETWEEN_LATIN_WORDS = re.compile(r"(?<![A-Za-z0-9]) | (?![A-Za-z0-9])")


@memo
def _term(word: str) -> str:
    return simplified(word).lower()


class Chinese(Language):
    tuning = generic.Tuning(
        story_bar=0.18,
        moving_bar=None,
        saga_breadth=0.05,
        opening=400,
        summary_grams=12,
        pull=2,
        event_lengths=(20, 100, 132),
    )
    stopwords = frozenset(
        """の 的 了 是 在 和 与 及 或 也 都 就 而 但 又 还 并 等 这 那 其 此 该 之 以 于 为 对 从 向 把 被 将 已
        有 中 上 下 内 后 前 时 个 着 过 地 得 所 到 让 给 由 因 如 若 则 即 且 很 更 最 再 才 却 吗 呢 吧
        啊 不 没 要 会 能 可 说 称 据 我 你 他 她 它 们 一 各 每 某 我们 你们 他们 她们 它们 自己 这个
        那个 这些 那些 这样 这种 这是 一个 一些 其中 其他 以及 或者 但是 而且 因为 所以 如果 虽然 由于
        对于 关于 通过 根据 已经 正在 可以 可能 没有 不是 就是 还是 什么 怎么 如何 目前 同时 此外 另外
        之后 之前 以来 进行 表示 认为 记者 报道 日电 日前 近日 据悉 相关 有关 方面 亦""".split()
    )
    spaced = False
    length = HALF_CHARACTERS
    unbroken = re.compile(rf"{generic.UNBROKEN.pattern}(?:(?<![%％])[多余餘]?[万萬亿億]+)?")
    dateline = re.compile(
        rf"{generic.DATELINE.pattern}|^(?:【[^】]{{0,20}}】|原标题[：:]"
        rf"|[^，。丨｜]{{2,24}}[丨｜]|[^，。]{{0,20}}?(?:(?<!每)日[电電讯訊]|[报網网快][讯訊])(?![影视力话商])[，。：]?|{generic.BRACKETED})+"
    )
    false_break = re.compile(r"\n[，、。；」”』）]|\.\n")
    round_up = re.compile(r"(?:新闻|财经|今日|每日|一周|本周)(?:早餐|早报|晚报|要闻|简报|速览|回顾)|联播快讯|早知道")
    weekdays = tuple("周一 周二 周三 周四 周五 周六 周日".split())
    # A quoted name, or a speaker with a common surname, whom jieba often cuts in two.
    names = re.compile(
        r"(?<=[「《“])\w{2,8}(?=[」》”])"
        r"|(?:林[鄭郑]|[王李张張刘劉陈陳杨楊黄黃赵趙吴吳周徐孙孫朱胡郭何林罗羅郑鄭梁谢謝宋唐许許韩韓冯馮邓鄧曹彭萧蕭袁潘蔡叶葉苏蘇"
        r"谭譚卢盧钟鍾麦麥尹邱聂聶])\w\w(?=表示|[说說称稱指：]|认为|認為)"
    )
    connectors = tuple("的在和被")
    before_verbs = word_set(
        "将 已 不 未 拟 要 能 曾 再 也 都 又 还 并 想 没 已经 正在 可以 不能 不会 他 她 我们 他们 正式 继续 仍 却"
    )
    before_nouns = word_set("的 该 此次 这次 个 项 次 场 种 名 位 起 进行 开展 有关 相关 等")
    rehearsal = "昨夜一场风暴淹没了港口以及附近的老城区。"
    field_names = FIELD_NAMES
    notices = NOTICES
    titles = TITLES
    truth_cues = TRUTH_CUES
    turns = TURNS
    shortener_base = "google-bert/bert-base-chinese"
    unit_rules = ChineseUnits()
    stanza_name = "zh-hans"
    checker_base = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

    def words(self, text: str) -> list[str]:
        """jieba's dictionary is Simplified, so it cuts the text in that script."""
        plain = simplified(text)
        pieces: list[str] = rjieba.cut(plain)
        if plain != text:
            pieces = [text[start:end] for start, end in pairwise(accumulate(map(len, pieces), initial=0))]
        return [piece for piece in pieces if piece[0].isalnum()]

    def form(self, word: str) -> str:
        return _term(word)

    def terms(self, text: str) -> list[str]:
        pieces = rjieba.cut(simplified(text).lower())
        return [piece for piece in pieces if piece[0].isalnum() and piece not in self.stopwords]

    def join(self, words: Iterable[str]) -> str:
        return _BETWEEN_LATIN_WORDS.sub("", " ".join(words))

    def size(self, text: str) -> int:
        return self.length.width(text)

    def normalize(self, text: str) -> str:
        return simplified(text)

    def respell_date(self, text: str) -> str:
        return respell_date(text)

    @cached_property
    def numbers(self) -> NumberWords:
        from gistline.languages.zh.numbers import NUMBERS

        return NUMBERS

    @cached_property
    def places(self) -> frozenset[str]:
        from gistline.languages.zh.cues import KNOWN_PLACES

        return KNOWN_PLACES

    def article_terms(self, title: str, lead: str, rest: str) -> ArticleTerms:
        from gistline.languages.zh.cues import article_terms

        return article_terms(title, lead, rest)

    def section_named(self, tag: str) -> Section | None:
        """A short tag may add to the word, as 即时娱乐 does."""
        named = (section for word, section in SECTION_WORDS.items() if word in tag and len(tag) <= 2 * len(word))
        return next(named, None) or super().section_named(tag)

    @cached_property
    def name_reader(self) -> NameReader:
        from gistline.languages.zh.name_reader import ChineseNames

        return ChineseNames(self.code)

    def sentence_case(self, title: str, body: str) -> str:
        from gistline.languages.en.casing import sentence_case

        return sentence_case(title, body, self.code)

    def whole_name(self, word: str, text: str) -> str:
        """A word that jieba guessed at, with the characters that always stand beside it: 林鄭月娥 for 鄭月."""
        if word.isascii() or plain(word) in usage(self.code).words:
            return word
        uses = text.count(word)
        start = text.find(word)
        end = start + len(word)
        while uses > 1 and end - start < _LONGEST_NAME:
            if start and HAN.match(text, start - 1) and text.count(text[start - 1 : end]) == uses:
                start -= 1
            elif HAN.match(text, end) and text.count(text[start : end + 1]) == uses:
                end += 1
            else:
                return text[start:end]
        return word

    def is_weak_keyword(self, term: str) -> bool:
        """A fragment that jieba guessed at."""
        return not term.isascii() and term not in usage(self.code).words

    def from_stanza(self, token: Token) -> Token:
        return parse_labels.from_stanza(token)

    def spacy_parser(self) -> Parser:
        from gistline.languages.zh.parser import ChineseParser

        return ChineseParser()

    @cached_property
    def grammar(self) -> Grammar:
        from gistline.languages.zh.grammar import GRAMMAR

        return GRAMMAR

    def scored_words(self, text: str) -> set[str]:
        return set(grams(text))

    def scored_verbs(self, text: str) -> set[str]:
        return set(re.findall(f"{HAN.pattern}+", simplified(text))) or self.scored_words(text)


LANGUAGE = Chinese("zh")

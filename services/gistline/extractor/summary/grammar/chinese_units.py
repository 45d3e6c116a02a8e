"""A Chinese clause as units that are never cut in two, each with a one-letter kind.

The parser gets most headlines wrong, so the kinds come from a word list, jieba's tags and the habits of each word.

    N noun        R name or place   X noun or verb   V verb        S verb of saying   M negation, modal or passive
    A adjective   D idle adverb     T time           Q quantity    P preposition      L 中, 后, 期间 and such
    C conjunction E 的              Z 了, 等          O pronoun     U unknown, perhaps a piece of a word
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, dropwhile, pairwise
from typing import NamedTuple

import rjieba

from gistline.extractor.summary.grammar.chinese_words import (
    ACTOR,
    KINDS,
    NAMED_BY_VERBS,
    OFFICE,
    TAKES_A_CLAUSE,
    WHOLE_VERBS,
)
from gistline.extractor.summary.usage import usage

COLONS = ("：", ":", "︰")
_CLAUSE = re.compile(
    r"(?:《[^》]{1,30}》|“[^”，。]{1,12}”|「[^」，。]{1,12}」|[(（][^)）]{1,30}[)）]"
    r"|(?<=\d)[,:](?=\d)|(?<=[a-z]) (?=[a-z\d])|[^\s，。；：︰！？,;:!?|｜丨…—“”「」【】#])+[？?]?"
)
_TIME = (
    r"当地时间|短期内|(?:\d+|[一两三])(?:[周天日年]|个月)内|\d{4}年以?来|"
    r"春节(?:期间)?(?![假运联晚前后档])|(?<![\d一两三半])年内|首[\d两]个?月|过去(?:\d+|[一两三])(?:[日天周年]|小时|个月)|北京时间|\d{4}年度?|\d\d?月(?:[上中下]旬|[份底初中](?!国))?|(?<![\d.第])(?<!连续|隔离|检疫|豁免|过去)\d\d?日(?![圆元内])|[今昨明前]天|[今昨明][日晚早]|后日|即日"
    r"|[今明](?=起)|(?<=日)[晚早]|今个星期|近日|日前|目前|近期|当天|当日|现时|今后|[今去明]年(?:度|[底初])?|[年月][底初]|今季"
    r"|(?<![线网以之海史])[上本下]个?(?:周|星期)[一二三四五六日末]?|(?:周|星期)[一二三四五六日]"
    r"|(?<![线网以])[上本下]个?[月季][度底初中]?|[上下]半年|首季度?|第[一二三四1-4]季度?|[一二三四]季度"
    r"|[上下中]午|凌晨|深夜|傍晚|晚[上间]|早[上前]|\d\d?时(?:\d\d?分)?许?"
)
_NUMBER = r"\d+(?:[.,:]\d+)*|[一二两三四五六七八九十百千数几多半]+余?(?=[万亿名人例宗个家起项位条成倍死伤间周月])"
_MEASURE = (
    r"%|％|个百分点|个?基点|(?:[美港欧日]|澳门)?[元圆]|人次|公里|公顷|千瓦时?|英镑|小时|分钟|个月|星期|周年|周岁|[成倍][\d半]?|人(?![民员士才大口工])"
    r"|[名例宗个家起项位条次点岁年天日吨架辆艘间所只件批份场轮届期号种款班级张列桶股波座米亩周月户秒厘斤套台支]"
)
_PROTECTED = re.compile(
    r"(?P<R>《[^》]{1,30}》|(?<=指)南韩)|(?P<X>“[^”]{1,30}”号?|「[^」]{1,30}」号?|\"[^\"]{1,30}\")|(?P<D>[(（][^)）]{1,30}[)）])"
    rf"|(?P<T>(?<![\d-])(?<!\d[至到])(?:{_TIME})+(?:起(?![诉飞火源草]))?)"
    rf"|(?P<Q>(?<![a-z\d.-])(?:超过?|逾|(?<![附接邻])近|(?<![纽合条预违公续])约|至少|最少|最多|第)?(?:{_NUMBER})[多余]?[十百千万亿]*[多余]?"
    rf"(?:{_MEASURE})?(?:以[上下])?(?![a-z]))"
    r"|(?P<N>新冠(?!军|状)(?:肺炎|病毒(?!检测))?|新型肺炎|[a-z\d]+(?:[ .&+-][a-z\d]+)*)"
)
PERSON = re.compile(
    r"(?:林郑|[王李张刘陈杨黄赵吴周徐孙朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭萧袁潘蔡叶苏谭卢钟麦尹邱聂陆曾毛涂范蒋莫汤薛邵骆黎戴栗程夏田])\w\w"
)
_CONDITIONS = ("如果", "若", "倘", "即使", "虽然", "尽管", "除非")
_SPEAKS = re.compile("表示|认为|[说称指料冀倡吁促批]|质疑|强调|呼吁|$")
_SUFFIXES = frozenset(
    "局署部厅委会院所处科办省市县区镇村州站场馆店厂园队团党军方界业者员长"
    "人生师商家案法令罪费率量额价值性化型式线版号级权制证券股病症车船机网点债舍节日期"
)


class Unit(NamedTuple):
    start: int
    stop: int
    text: str
    kind: str


class Clause(NamedTuple):
    units: Sequence[Unit]
    kinds: str
    story: str
    """Running `plain` text of the articles, which shows how their names and terms are used."""

    def part(self, start: int, stop: int | None = None) -> "Clause":
        return Clause(self.units[start:stop], self.kinds[start:stop], self.story)

    def text(self, start: int = 0, stop: int | None = None) -> str:
        return "".join(unit.text for unit in self.units[start:stop])

    def word(self, index: int) -> str:
        """Empty beyond either end."""
        return self.units[index].text if 0 <= index < len(self.units) else ""

    def spans(self, pattern: str) -> Iterator[tuple[int, int]]:
        """Where the pattern's first group matches the kinds, from every start."""
        return (match.span(1) for match in re.finditer(f"(?={pattern})", self.kinds))

    def stands_alone(self, before: str, text: str) -> bool:
        """Whether the articles also have `text` without the word before it."""
        return self.story.count(text) > self.story.count(before + text)

    def is_figure(self, after: int) -> bool:
        """Whether the predicate from `after` on measures the subject, so that it is true of no wider one."""
        is_measured = "Q" in self.kinds[after:] and self.word(after - 1).endswith(tuple("量率额价数值入利润"))
        return is_measured or bool(re.match("[^VS]*(?:V[VZ]?Q(?:U?$|[^NRAXU])|Q$)", self.kinds[after:]))


def clauses_of(sentence: str, story: str) -> Iterator[Clause]:
    """The clauses of a `plain` sentence, without the conjunctions that open them."""
    for match in _CLAUSE.finditer(sentence):
        units = _units_of(sentence, *match.span(), story)
        units = list(dropwhile(lambda unit: unit.kind == "C" and unit.text not in _CONDITIONS, units)) or units
        yield Clause(units, "".join(unit.kind for unit in units), story)


def _units_of(sentence: str, start: int, stop: int, story: str) -> list[Unit]:
    """The units of a clause of a `plain` sentence. `story` tells which names are those of speakers."""
    found: list[Unit] = []
    person = PERSON.match(sentence, start, stop)
    if person and (_SPEAKS.match(sentence, person.end(), stop) or any(person[0] + s in story for s in "说表指又")):
        found.append(Unit(start, person.end(), person[0], "R"))
        start = person.end()
    for match in _PROTECTED.finditer(sentence, start, stop):
        found.extend(_words(sentence, start, match.start()))
        found.append(Unit(*match.span(), match[0], match.lastgroup or "U"))
        start = match.end()
    found.extend(_words(sentence, start, stop))

    units: list[Unit] = []
    for unit in found:
        if units and (kind := _joined_kind(units[-1], unit)):
            last = units.pop()
            unit = Unit(last.start, unit.stop, last.text + unit.text, kind)
        units.append(unit)
    return _settled(units)


def _words(sentence: str, start: int, stop: int) -> Iterator[Unit]:
    """Listed words that jieba's dictionary would cut in pieces, and between them what jieba makes of the rest."""
    edges = list(accumulate(map(len, rjieba.cut(sentence[start:stop], False)), initial=start))
    for index, edge in enumerate(edges):
        ends = (end for end in reversed(edges[index + 2 : index + 5]) if sentence[edge:end] in KINDS)
        if edge >= start and (end := next(ends, 0)):
            yield from _tagged(sentence, start, edge)
            yield Unit(edge, end, sentence[edge:end], KINDS[sentence[edge:end]])
            start = end
    yield from _tagged(sentence, start, stop)


def _tagged(sentence: str, start: int, stop: int) -> Iterator[Unit]:
    for word, tag in rjieba.tag(sentence[start:stop]) if start < stop else ():
        seam = _seam(word, tag)
        for part in (word[:seam], word[seam:]) if seam else (word,):
            yield Unit(start, start + len(part), part, _kind(part, rjieba.tag(part)[0][1] if seam == 2 else tag))
            start += len(part)


def _seam(word: str, tag: str) -> int:
    """Where jieba's word is really two, or 0. It often runs a name into the short verb beside it."""
    known = usage("zh").words
    if len(word) == 1 or word in KINDS:
        return 0
    if (word[0] in "已或仍再曾拟称率" and word[1:] in KINDS) or word in ("指若", "指有"):
        return 1
    if word[0] in "向对在与或" and len(word) > 2 and word[1:] in known and word not in known:
        return 1
    if len(word) == 4 and tag in ("n", "l", "nr") and word[:2] in known and word[2:] in known:
        is_phrase = {KINDS.get(word[:2]), KINDS.get(word[2:])} & {"V", "D"} or known[word[:2]].verb > 70
        return 2 * bool(is_phrase)
    if word in known and not (tag == "nr" and word[:-1] in known and len(word) == 3):
        return 0
    if word[-1] in "称指冀促吁说同与拟将涉惹遭被须料因任":
        return -1
    return int(word[0] in "拟将已未称涉遭被须或仍吁促因评获致赴访及驳")


def _kind(word: str, tag: str) -> str:
    if word in KINDS:
        return KINDS[word]
    table = usage("zh")
    verb = table.of(word).verb
    if word in ("一", "两", "三", "四", "五"):
        return "Q"
    if len(word) == 2 and word[0] in "被遭":
        return "V"
    if len(word) == 1:
        return "V" if tag == "v" and verb >= 75 else "U"
    if word[0] == "在" and len(word) > 3:
        return "V"
    if word not in table.words:
        if tag in ("ns", "nt") or (tag[:2] == "nr" and len(word) > 2):
            return "R"
        is_term = len(word) > 2 and (tag == "nz" or (tag == "l" and 0 <= table.of(word[-2:]).verb < 30))
        return "N" if tag == "n" or is_term else "X" if tag[0] == "v" else "U"
    if tag in ("d", "c", "ad") and verb >= 50:
        return "M"
    if tag[:2] in ("nr", "ns", "nt", "j") and (verb < 60 or len(word) > 2):
        return "R"
    if tag[0] in "abzi":
        return "A"
    if tag[0] == "v":
        wants_object = tag == "v" and table.of(word).last < 12 and verb >= 25
        return "V" if verb >= 55 or wants_object or (verb < 0 and tag == "v") else "X"
    if tag[0] in "mq":
        return "Q"
    return "V" if verb >= 80 else "X" if verb >= 55 or tag[0] == "r" else "N"


def _joined_kind(left: Unit, right: Unit) -> str | None:
    """The kind of the two as one unit, if they are parts of one word or name."""
    if right.text in _SUFFIXES and right.kind in "UN" and (left.kind in "NRXUA" or left.text in WHOLE_VERBS):
        return "R" if left.kind == "R" else "N"
    if right.text in "案罪权率额费量券税" and left.kind == "V" and len(left.text) > 1 and left.text not in KINDS:
        return "N"
    if "·" in (left.text[-1], right.text[0]) or "•" in (left.text[-1], right.text[0]):
        return "R"
    if left.kind == "R" and "·" in left.text and right.kind == "U":
        return "R"
    if (
        left.kind in "VU"
        and right.text in ("至", "到", "于", "为", "出")
        and (len(left.text) == 1 or right.text == "至")
    ):
        return "V"
    if left.text[0] == "驻" and left.text[-1] not in "馆使" and len(left.text) < 9 and right.kind in "RN":
        return "R"
    if (left.text in ("副", "总", "非") and right.kind in "NR") or (left.text == "前" and OFFICE.search(right.text)):
        return "N"
    if left.kind == right.kind and left.kind in "UTQ":
        return left.kind
    if len(left.text) == 1 and left.kind == "A" and right.kind in "NX":
        return "N"
    if left.kind in "VX" and right.text in ("病例", "个案", "患者", "人员", "人数", "人士", "措施"):
        return "N" if left.kind == "X" or left.text in WHOLE_VERBS else None
    return None


def _settled(units: list[Unit]) -> list[Unit]:
    """`units` with each word that may be a noun or a verb made the one or the other, where its neighbours tell."""
    table, kinds = usage("zh"), ["^", *(unit.kind for unit in units), "$"]
    for index, unit in enumerate(units, 1):
        before, after = kinds[index - 1], kinds[index + 1]
        is_passive = after == "$" and len(unit.text) == 2 and before == "M" and units[index - 2].text in "被遭"
        is_measured = before in "NRT" and kinds[index + 1 :] == ["Q", "$"]
        if is_passive or (unit.kind == "X" and (before in "MD" or is_measured)):
            kinds[index] = "V"
        elif (unit.kind == "X" and (before == "E" or after in "EL" or unit.text[0] in '“「"')) or (
            unit.kind in "VS" and before == "E" and after in "$MVL"
        ):
            kinds[index] = "N"
    if units[-1].text in NAMED_BY_VERBS and kinds[-3] in "NXV" and {"V", "X"} & set(kinds[:-3]):
        kinds[-2] = "N"
    for index, (unit, head) in enumerate(pairwise(units), 1):
        if kinds[index] in "VX" and len(unit.text) == 2 and head.text in NAMED_BY_VERBS and kinds[index - 1] in "NAX":
            verbs = [units[n - 1].text for n in range(1, index) if kinds[n] == "V"]
            is_object = verbs and verbs[-1] not in TAKES_A_CLAUSE and kinds[index + 2] == "$"
            is_subject = not verbs and "V" in kinds[index + 2 :] and kinds[index + 2] in "TMDV"
            is_noun_too = kinds[index] == "X" or (table.of(unit.text).last > 20 and unit.text not in WHOLE_VERBS)
            if is_object or (is_subject and is_noun_too):
                kinds[index] = "N"
    for index, (actor, unit) in enumerate(pairwise(units), 2):
        follows_subject = kinds[index] == "X" and not {"V", "S"} & set(kinds[:index]) and ACTOR.search(actor.text)
        if follows_subject and kinds[index + 1] in "NRQAP" and not 0 <= table.of(unit.text).verb < 25:
            kinds[index] = "V"
    open_ones = {n: table.of(unit.text).verb for n, unit in enumerate(units, 1) if kinds[n] == "X"}
    if open_ones and not {"V", "S"} & set(kinds):
        likeliest = max(open_ones, key=open_ones.__getitem__)
        if open_ones[likeliest] >= 30 and likeliest > 1:
            kinds[likeliest] = "V"
    if "V" in kinds:
        for index, share in open_ones.items():
            ends_nouns = kinds[index - 1] in "NR" and kinds[index + 1] in ("MD$" if share < 40 else "MD")
            if kinds[index] == "X" and (0 <= share < 22 or ends_nouns):
                kinds[index] = "N"
    return [
        unit if unit.kind == kind else unit._replace(kind=kind) for unit, kind in zip(units, kinds[1:], strict=False)
    ]

"""A Chinese clause as units that are never cut in two, each with a one-letter kind.

The parser gets most headlines wrong, so the kinds come from jieba's tags, closed lists and the habits of each word.

    N noun        R name or place   X noun or verb   V verb        S verb of saying   M negation, modal or passive
    A adjective   D idle adverb     T time           Q quantity    P preposition      L 中, 后, 期间 and such
    C conjunction E 的              Z 了, 等          O pronoun     U unknown, perhaps a piece of a word
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import rjieba

from gistline.extractor.summary.usage import usage

_CLOSED = {
    word: kind
    for kind, words in {
        "S": "称 指 说 表示 认为 指出 强调 透露 宣布 宣称 声称 坦言 直言 重申 显示 通报 证实 承认 形容 相信 预计 预期 料 估计 警告 报道",
        "M": "不 未 没 没有 无 将 会 将会 要 应 应该 需 须 需要 必须 可 可以 能 能够 拟 或 可能 有望 被 遭 获 不会 不能 不得 未能 未有 暂 仍 已 "
        "再 曾 正 也 都 就 还 又 才 只 仅 暂时 仍然 不再 并非 并无 据报 恐 疑 疑似 难 最快 最 更 很 较 太 首次 再次 再度 亦 均 一度 不是 一起",
        "D": "已经 正式 正在 积极 全面 严格 大幅 依法 分别 全力 持续 进一步 切实 坚决 成功 顺利 紧急 高度 强烈 充分 认真 深入 扎实 有序 陆续 "
        "逐步 纷纷 突然 竟 竟然 居然 终于 尽快 及时 立即 共 共计 共同 联合 十分 非常 相对 彻底 明显 显著 大力 稳步 火速 亲自 公开 密切 随即 "
        "按年 按月 按季 同比 环比 多举措 多措并举 毫不犹豫 蓄意 全部 基本 即将",
        "P": "在 于 向 从 对 就 为 与 因 以 按 由 给 把 比 跟 同 据 针对 对于 关于 根据 通过 随着 由于 因为 为了 经 自 至 到 往 除",
        "L": "中 上 下 内 外 后 前 时 里 间 期间 以来 之后 之前 以上 以下 前后 方面 起 左右",
        "C": "和 及 以及 、 并 并且 且 而 但 但是 或者 暨 同时 而且 不过 所以 因此 其中 此外 另外 随后 虽然 尽管 如果 若 即使",
        "E": "的 之",
        "Z": "了 等 着 过",
        "O": "他 她 它 我 你 他们 我们 你们 她们 其 该 此 这 那 这些 这个 这种 这一 这样 此次 这次 本次 对此 自己 上述 记者 大家 这是",
        "V": "是 有 新增 增至 升至 跌至 降至 达 增 升 跌 涨 降 促 吁 倡 冀 批 斥 获批 致 令 让 使 涉 拒 捐 派 赴 访 推 设 办 查 评 谈 见 成 破 超 "
        "现 报 收 判 罚 抓 捣 检 拘 遇 入 返 抵 停 禁 救 赔 签 夺 胜 具 属 涉及 呼吁 质疑 批评 回应 建议 要求",
        "A": "新 大 小 多 高 低 老 旧 首 全 各 本",
        "R": "中 美 俄 英 法 德 日 韩 印 港 台 澳 欧 伊 朝",
    }.items()
    for word in words.split()
}
_CLOSED |= {"中": "L", "就": "P", "通过": "X", "公开": "X", "联合": "X", "成功": "X", "日": "U", "法": "U"}
_NUMBER = r"(?:\d+(?:[.,:]\d+)*|[一二两三四五六七八九十百千数几多半]+(?=[万亿名人例宗个家起项位条成倍]))"
_PROTECTED = re.compile(
    r"(?P<R>《[^》]{1,30}》)|(?P<X>“[^”]{1,30}”号?|「[^」]{1,30}」号?|\"[^\"]{1,30}\")|(?P<D>[(（][^)）]{1,30}[)）])"
    r"|(?P<T>(?:当地时间|北京时间|\d{4}年度?|\d\d?月份?|(?<![\d.])\d\d?日(?![圆元内])|[今昨明前]天|[今昨明][日晚早]|近日|日前|目前|近期|当天|当日"
    r"|[今去明]年(?:度|[底初])?|(?<![线网以之海史])[上本下]个?(?:周|星期)[一二三四五六日末]?|(?:周|星期)[一二三四五六日]|(?<![线网以])[上本下]个?[月季]度?"
    r"|[上下]半年|首季度?|第[一二三四1-4]季度?|[一二三四]季度|[上下中]午|凌晨|傍晚|晚[上间]|早[上前]|\d\d?时(?:\d\d?分)?许?)+(?:起(?![诉飞火源草]))?)"
    rf"|(?P<Q>(?<![a-z\d.-])(?:超过|逾|近|约|至少|最少|最多|第)?{_NUMBER}[多余]?[十百千万亿]*[多余]?"
    r"(?:%|％|个百分点|[美港欧日]?[元圆]|人次|公里|小时|个月|周年|周岁|[成倍][\d半]?|人(?![民员士才大口工])|[名例宗个家起项位条次点岁年天日吨架辆艘间所只件批份场轮届期号种款班])?(?![a-z]))"
    r"|(?P<N>[a-z\d]+(?:[ .&+-][a-z\d]+)*)"
)
_SPEAKER = re.compile(
    r"(?:林郑|[王李张刘陈杨黄赵吴周徐孙朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭萧袁潘蔡叶苏谭卢钟麦尹邱聂陆曾毛涂范蒋莫汤袁])\w\w"
    r"(?=表示|认为|[说称指料冀倡吁促批]|质疑|强调|呼吁|$)"
)


class Unit(NamedTuple):
    start: int
    stop: int
    text: str
    kind: str


def units_of(sentence: str, start: int, stop: int) -> list[Unit]:
    """The units of a clause of a `plain` sentence."""
    found: list[Unit] = []
    if speaker := _SPEAKER.match(sentence, start, stop):
        found.append(Unit(start, speaker.end(), speaker[0], "R"))
        start = speaker.end()
    for match in _PROTECTED.finditer(sentence, start, stop):
        found.extend(_tagged(sentence, start, match.start()))
        found.append(Unit(*match.span(), match[0], match.lastgroup or "U"))
        start = match.end()
    found.extend(_tagged(sentence, start, stop))

    units: list[Unit] = []
    for unit in found:
        if units and (kind := _joined_kind(units[-1], unit)):
            last = units.pop()
            unit = Unit(last.start, unit.stop, last.text + unit.text, kind)
        units.append(unit)
    return units


def _tagged(sentence: str, start: int, stop: int) -> Iterator[Unit]:
    for word, tag in rjieba.tag(sentence[start:stop]):
        yield Unit(start, start + len(word), word, _kind(word, tag))
        start += len(word)


def _kind(word: str, tag: str) -> str:
    if word in _CLOSED:
        return _CLOSED[word]
    table = usage("zh")
    verb = table.of(word).verb
    if len(word) == 1:
        return "V" if tag == "v" and verb >= 75 else "U"
    if word not in table.words:
        return "R" if tag in ("ns", "nt") else "N" if tag in ("n", "l", "nz") and len(word) > 2 else "U"
    if tag in ("d", "c", "ad") and verb >= 50:
        return "M"
    if tag[:2] in ("nr", "ns", "nt", "j") and (verb < 60 or len(word) > 2):
        return "R"
    if tag[0] in "abz":
        return "A"
    if tag[0] == "v":
        return "V" if verb >= 55 or (verb < 0 and tag == "v") else "X"
    if tag[0] in "mq":
        return "Q"
    return "V" if verb >= 80 else "X" if verb >= 35 or tag[0] in "ilr" else "N"


_SUFFIXES = frozenset(
    "局署部厅委会院所处科办省市县区镇村州站场馆店厂园队团党军方界业者员长人生师商家案法令罪费率量额价值性化型式线版号级权制证券股病症车船机网"
)


def _joined_kind(left: Unit, right: Unit) -> str | None:
    """The kind of the two as one unit, if they are parts of one word or name."""
    if right.text in _SUFFIXES and right.kind in "UN" and left.kind in "NRXUA":
        return "R" if left.kind == "R" else "N"
    if "·" in (left.text[-1], right.text[0]) or "•" in (left.text[-1], right.text[0]):
        return "R"
    if left.kind == right.kind and left.kind in "UTQ":
        return left.kind
    if len(left.text) == 1 and left.kind == "A" and right.kind in "NX":
        return "N" if left.text != "多" else None
    if left.kind in "VX" and right.kind == "N" and right.text in ("病例", "个案", "患者", "人员", "人数", "人士"):
        return "N" if left.kind == "X" or usage("zh").bonded(left.text, right.text) else None
    return None

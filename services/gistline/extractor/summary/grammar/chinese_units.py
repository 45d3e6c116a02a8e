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
        "S": """称 指 说 表示 认为 指出 强调 透露 宣布 宣称 声称 坦言 直言 重申 显示 通报 证实 形容 相信
            预计 预期 料 估计 警告 报道""",
        "M": """不 未 没 没有 无 将 会 将会 要 应 应该 需 须 需要 必须 可 可以 能 能够 拟 或 可能 有望 被 遭 获
            不会 不能 不得 未能 未有 暂 仍 已 再 曾 正 也 都 就 还 又 才 只 仅 暂时 仍然 不再 并非 并无 据报
            恐 疑 疑似 难 最快 最 更 很 较 太 累计 多次 首次 再次 再度 亦 均 一度 不是 一起""",
        "D": """已经 正式 正在 积极 全面 严格 大幅 依法 分别 全力 持续 进一步 切实 坚决 成功 顺利 紧急 高度 强烈
            充分 认真 深入 扎实 有序 陆续 逐步 纷纷 突然 竟 竟然 居然 终于 尽快 及时 立即 共 共计 共同 联合
            十分 非常 相对 彻底 明显 显著 大力 稳步 火速 亲自 公开 密切 随即 按年 按月 按季 同比 环比 多举措
            多措并举 毫不犹豫 蓄意 全部 即将 适时 此前 努力 相继 接连 连续 尽早 全数 主动 圆满 加快 加紧 率先""",
        "P": """在 于 向 从 对 就 为 与 因 以 按 由 给 把 比 跟 同 据 针对 对于 关于 根据 通过 随着 由于 因为
            为了 经 自 至 到 往 除 截至 采用 采取 利用 运用 透过 受""",
        "L": "中 上 下 内 外 后 前 时 里 间 期间 以来 之后 之前 以上 以下 前后 方面 起 左右",
        "C": """和 及 以及 、 并 并且 且 而 但 但是 或者 暨 同时 而且 不过 所以 因此 其中 此外 另外 随后 虽然
            尽管 如果 若 即使""",
        "E": "的 之",
        "N": """本港 警方 当局 美方 中方 个案 国安法 检疫 抗疫 防疫 港人 美股 港股 道指 纳指 恒指 世卫 南韩 北韩
            星期 封锁 许可 确诊个案""",
        "Z": "了 等 着 过",
        "O": """他 她 它 我 你 他们 我们 你们 她们 其 该 此 这 那 这些 这个 这种 这一 这样 此次 这次 本次 对此
            自己 上述 记者 大家 这是""",
        "V": """是 有 新增 增至 升至 跌至 降至 达 增 升 跌 涨 降 促 吁 倡 冀 批 斥 获批 致 令 让 使 涉 拒 捐 派
            赴 访 推 设 办 查 评 谈 见 成 破 超 现 报 收 判 罚 抓 捣 检 拘 遇 入 返 抵 停 禁 救 赔 签 夺 胜
            具 属 涉及 呼吁 质疑 批评 回应 建议 要求 反对 暂停 来自 增持 减持 承认 惠及 收购
            通电话 捐赠 征集 慰问 关注 提议 否认
            落实 明确 助 创 建 交 发 占 享 传 盼 忧""",
        "A": "新 大 小 多 高 低 老 旧 首 全 各 本 现有",
        "R": "美 俄 英 德 韩 印 港 台 澳 欧 伊 朝",
    }.items()
    for word in words.split()
}
_CLOSED |= dict.fromkeys(("通过", "公开", "联合", "成功"), "X")
_TIME = (
    r"当地时间|北京时间|\d{4}年度?|\d\d?月[份底初]?|(?<![\d.])\d\d?日(?![圆元内])|[今昨明前]天|[今昨明][日晚早]"
    r"|今(?=起)|(?<=日)[晚早]|今个星期|近日|日前|目前|近期|当天|当日|[今去明]年(?:度|[底初])?"
    r"|(?<![线网以之海史])[上本下]个?(?:周|星期)[一二三四五六日末]?|(?:周|星期)[一二三四五六日]"
    r"|(?<![线网以])[上本下]个?[月季]度?|[上下]半年|首季度?|第[一二三四1-4]季度?|[一二三四]季度"
    r"|[上下中]午|凌晨|傍晚|晚[上间]|早[上前]|\d\d?时(?:\d\d?分)?许?"
)
_NUMBER = r"\d+(?:[.,:]\d+)*|[一二两三四五六七八九十百千数几多半]+余?(?=[万亿名人例宗个家起项位条成倍])"
_MEASURE = (
    r"%|％|个百分点|[美港欧日]?[元圆]|人次|公里|小时|个月|周年|周岁|[成倍][\d半]?|人(?![民员士才大口工])"
    r"|[名例宗个家起项位条次点岁年天日吨架辆艘间所只件批份场轮届期号种款班级张列桶股波座]"
)
_PROTECTED = re.compile(
    r"(?P<R>《[^》]{1,30}》)|(?P<X>“[^”]{1,30}”号?|「[^」]{1,30}」号?|\"[^\"]{1,30}\")|(?P<D>[(（][^)）]{1,30}[)）])"
    rf"|(?P<T>(?<![\d-])(?<!\d[至到])(?:{_TIME})+(?:起(?![诉飞火源草]))?)"
    rf"|(?P<Q>(?<![a-z\d.-])(?:超过?|逾|近|约|至少|最少|最多|第)?(?:{_NUMBER})[多余]?[十百千万亿]*[多余]?"
    rf"(?:{_MEASURE})?(?![a-z]))"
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
    has_verb = any(unit.kind == "V" for unit in units)
    return [unit._replace(kind="N") if has_verb and _leans_to_a_noun(unit) else unit for unit in units]


def _leans_to_a_noun(unit: Unit) -> bool:
    return unit.kind == "X" and (unit.text[0] in "“「" or 0 <= usage("zh").of(unit.text).verb < 20)


def _tagged(sentence: str, start: int, stop: int) -> Iterator[Unit]:
    for word, tag in rjieba.tag(sentence[start:stop]):
        # jieba guesses at words that it does not know, and often runs a name into the short verb after it.
        known = usage("zh").words
        guessed = (
            len(word) > 1
            and word not in _CLOSED
            and (word not in known or (tag == "nr" and word[:-1] in known and len(word) == 3))
        )
        split = (
            -1 if guessed and word[-1] in "称指冀促吁说同与拟将" else 1 if guessed and word[0] in "拟将已未称" else 0
        )
        for part in (word[:split], word[split:]) if split else (word,):
            yield Unit(start, start + len(part), part, _kind(part, tag))
            start += len(part)


def _kind(word: str, tag: str) -> str:
    if word in _CLOSED:
        return _CLOSED[word]
    table = usage("zh")
    verb = table.of(word).verb
    if len(word) == 1:
        return "V" if tag == "v" and verb >= 75 else "U"
    if word not in table.words and word[0] != "在":
        return (
            "R"
            if tag in ("ns", "nt") or (tag[:2] == "nr" and len(word) > 2)
            else "N"
            if tag in ("n", "l", "nz") and len(word) > 2
            else "U"
        )
    if word[0] == "在" and len(word) > 3:
        return "V"
    if tag in ("d", "c", "ad") and verb >= 50:
        return "M"
    if tag[:2] in ("nr", "ns", "nt", "j") and (verb < 60 or len(word) > 2):
        return "R"
    if tag[0] in "abz":
        return "A"
    if tag[0] == "v":
        wants_object = tag == "v" and table.of(word).last < 12 and verb >= 25
        return "V" if verb >= 55 or wants_object or (verb < 0 and tag == "v") else "X"
    if tag[0] in "mq":
        return "Q"
    return "V" if verb >= 80 else "X" if verb >= 55 or tag[0] in "ir" else "N"


_TERMS = frozenset(
    """确诊个案 确诊患者 境外输入 新增报告 港区国安法 新冠肺炎 新型肺炎 新冠病毒
    无症状感染者 复工复产 脱贫攻坚 疫情防控""".split()
)
_SUFFIXES = frozenset(
    "局署部厅委会院所处科办省市县区镇村州站场馆店厂园队团党军方界业者员长"
    "人生师商家案法令罪费率量额价值性化型式线版号级权制证券股病症车船机网"
)


def _joined_kind(left: Unit, right: Unit) -> str | None:
    """The kind of the two as one unit, if they are parts of one word or name."""
    if right.text in _SUFFIXES and right.kind in "UN" and left.kind in "NRXUA":
        return "R" if left.kind == "R" else "N"
    if "·" in (left.text[-1], right.text[0]) or "•" in (left.text[-1], right.text[0]):
        return "R"
    if left.text + right.text in _TERMS:
        return "V" if left.text == "新增" else "N"
    if (
        left.kind in "VU"
        and right.text in ("至", "到", "于", "为", "出")
        and (len(left.text) == 1 or right.text == "至")
    ):
        return "V"
    if left.text[0] == "驻" and left.text[-1] != "馆" and len(left.text) < 7 and right.kind in "RN":
        return "R"
    if left.text == "副" and right.kind in "NR":
        return "N"
    if left.kind == right.kind and left.kind in "UTQ":
        return left.kind
    if len(left.text) == 1 and left.kind == "A" and right.kind in "NX":
        return "N" if left.text != "多" else None
    if left.kind in "VX" and right.kind == "N" and right.text in ("病例", "个案", "患者", "人员", "人数", "人士"):
        return "N" if left.kind == "X" or usage("zh").bonded(left.text, right.text) else None
    return None

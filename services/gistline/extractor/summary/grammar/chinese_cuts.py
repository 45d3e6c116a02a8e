"""What a Chinese clause can do without. Each rule is a pattern over the kinds of its units (see `chinese_units`)."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from gistline.extractor.summary.compression import Cut
from gistline.extractor.summary.grammar.chinese_units import Unit
from gistline.extractor.summary.usage import usage


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NEVER = 1.0
_EMPTY_HEADS = _set(
    """情况 问题 工作 方面 活动 人士 事件 服务 建议 安排 行为 人员 单位 部门 机构 项目 计划 行动 中心 能力 水平
    状态 作用 影响 意见 决定 内容 时间 期间 地区 企业 公司 集团 协会 委员会 大学 医院 组织 系统 指数 人数 数量
    领域 阶段 原因 结果 关系 要求 方式 模式 代表 成员 市场 业务"""
)
_TELLING = _set(
    """非法 室外 室内 贫困
    虚假 疑似 前任 部分 个别 少数 其他 有限 潜在 最大 最高 最低 唯一 首个 首例 首批 不当 第二 本地 本土
    无症状 累计 单日 初步"""
)
_IDLE = _set(
    """相关 有关 有关部门 重要 重大 主要 知名 著名 最新 多家 多名 多个 一名 一位 一个 一家 一张 一份 一款 大量 大批
    系列 具体 必要 各项 各类 广大 专项"""
)
OFFICE = re.compile(
    r"(?:总统|总理|首相|主席|长|官|发言人|专家|教授|院士|议员|书记|大使|总裁|创始人|ceo|演员|歌手|名将|球员|选手|代表|委员)$"
)
_SOMEONE = re.compile("(?:男子|女子|男童|女童|学生|同学|[人员者民]|学校|公司)$")
_COUNT = re.compile("[宗例名个家项位起]$|^首批$")
_PLACE = re.compile("[市州县区镇]$")
_TAKES_A_CLAUSE = _set(
    """要求 呼吁 建议 促 吁 倡 冀 批 斥 批评 质疑 回应 令 让 使 致 导致 造成 支持 帮助 助力 协助 推动 促进 鼓励
    允许 禁止 阻止 防止 确保 保障 提醒 敦促 希望 担心 发现 是 有 请 派 邀请 组织 安排 引导 反对 欢迎 感谢 谴责
    指责 裁定 承诺 同意 批准 考虑 研究 计划 决定 涉嫌 涉 涉及 把 用 利用 申请 承认 接受 否认 拒绝 等待 反映 期望 关注
    提出 拒 无法 继续 准备 开始 评 谈 见 带 为"""
)
_RESULTS = _set("助 助力 促 促进 以 用于 用作 致 引 引发 冀 涉 保障 确保 应对 支持 推动 帮助 胜 创")
_LIGHT_VERBS = _set("宣布 决定 进行 开始 继续 予以 加以 作出 做出 实现")
_NEGATION = re.compile("[不未没无](?![当断少仅同法锡])|首次|唯一|最|只|仅|禁止|停止|暂停|取消")
_TIED_TO_WITH = re.compile(
    "会|谈|通|签|合作|交流|达成|有关|无关|冲突|相|同|断|联|接触|结|建|讨论|商|开展|举行|分享|保持"
)


def cuts_of(units: Sequence[Unit], story: str) -> Iterator[Cut]:
    kinds = "".join(unit.kind for unit in units)
    negation = next((n for n, unit in enumerate(units) if unit.kind in "MV" and _NEGATION.match(unit.text)), len(units))
    rules = (_small_words, _names_after_offices, _prepositional_phrases, _conjuncts, _tails)
    for start, stop, risk in chain(_modifiers(units, kinds, story), *(rule(units, kinds) for rule in rules)):
        if risk < _NEVER and stop - start < len(units):
            if risk > 0.012:
                # "不接受外国捐款" does not mean "不接受捐款".
                risk += 0.08 * (negation < start) + _edge_risk(units, start, story) + _edge_risk(units, stop, story)
            yield Cut(start, stop, risk)


def _edge_risk(units: Sequence[Unit], edge: int, story: str) -> float:
    """The risk that a cut here falls inside a name or a term."""
    if not 0 < edge < len(units):
        return 0.0
    left, right = units[edge - 1], units[edge]
    if left.kind not in "NRXAU" or right.kind not in "NRXU":
        return 0.0
    if "U" not in (left.kind, right.kind) and max(len(left.text), len(right.text)) > 3:
        return 0.0
    risk = 0.12 * ("U" in (left.kind, right.kind)) + 0.05 * usage("zh").bonded(left.text, right.text)
    together = story.count(left.text + right.text)
    return risk + 0.05 * (together > 1 and together in (story.count(left.text), story.count(right.text)))


def _spans(pattern: str, kinds: str) -> Iterator[tuple[int, int]]:
    """Where the pattern's first group matches, from every start."""
    return (match.span(1) for match in re.finditer(f"(?={pattern})", kinds))


def _small_words(units: Sequence[Unit], kinds: str) -> Iterator[Cut]:
    for start, stop in _spans(r"(?<![PC])(T)(?![LECZ]|$)", kinds):
        ahead = re.match("[明下]", units[start].text) or units[start].text.endswith("起")
        governed = (kinds[start - 1 : start] == "M" and units[start - 1].text[0] == "最") or (
            start and units[start - 1].kind in "VX" and units[stop].kind not in "NRX"
        )
        yield Cut(start, stop, _NEVER if governed else 0.04 if ahead else 0.008)
    for start, stop in _spans(r"(?<=[VZ])(Q)[NRAUX](?!V)", kinds):
        if _COUNT.search(units[start].text) and len(units[stop].text) > 1:
            yield Cut(start, stop, 0.012)
    for start, stop in _spans(r"(PTL?)[MDVP]", kinds):
        yield Cut(start, stop, 0.01 if units[start].text in ("在", "于") else _NEVER)
    for index, unit in enumerate(units):
        before, after = kinds[index - 1 : index], kinds[index + 1 : index + 2]
        if unit.text == "连续" and after == "Q":
            continue
        if unit.text[0] in "(（" or (unit.kind == "D" and after and after in "VXDMPQ" and not _negates(units, index)):
            yield Cut(index, index + 1, 0.03 if unit.text == "即将" else 0.005)
        elif (
            unit.text in ("已", "也", "还", "又", "都", "亦", "均", "正", "再次", "再度", "再")
            and after
            and after in "VDMP"
        ):
            yield Cut(index, index + 1, 0.006)
        elif (
            (unit.text == "首次" and after and after in "VDP")
            or (unit.text == "累计" and after == "V" and units[index + 1].text[0] in "达超破")
            or (unit.text == "中国" and after == "R" and units[index + 1].text[0] == "驻")
        ):
            yield Cut(index, index + 1, 0.012)
        elif unit.text == "了" and after and before in ("V", "X"):
            yield Cut(index, index + 1, 0.003)
        elif (
            unit.text == "的"
            and before in ("N", "R", "A")
            and after in ("N", "R", "X")
            and len(units[index - 1].text) > 1
        ):
            yield Cut(index, index + 1, 0.008 if after != "X" else 0.03)
        elif unit.text in _IDLE and (after in ("N", "R", "A") or (after == "X" and units[index + 1].text[0] in "“「")):
            yield Cut(index, index + 1, 0.01)
        elif unit.text in _LIGHT_VERBS and after in ("V", "M") and before in ("N", "R", "T", "M", "D"):
            yield Cut(index, index + 1, 0.011 if unit.text != "决定" else 0.05)


def _negates(units: Sequence[Unit], index: int) -> bool:
    return index > 0 and bool(re.search("[不未没无非]", units[index - 1].text))


def _modifiers(units: Sequence[Unit], kinds: str, story: str) -> Iterator[Cut]:
    """Words before the head of a noun phrase, which in Chinese comes last."""
    for stop in range(1, len(units)):
        head = units[stop]
        closes = not re.match("[NRX]", kinds[stop + 1 : stop + 2])
        if head.kind not in "NRXA" or len(head.text) < 2 or (head.kind == "A" and closes):
            continue
        for start in range(stop - 1, max(stop - 8, -1), -1):
            span = kinds[start:stop]
            if re.fullmatch(r"[NRAQXT]+(?:C[NRAX]+)*(?:Z?E|Z)?", span):
                yield Cut(start, stop, _modifier_risk(units, kinds, start, stop, story))
            elif re.fullmatch(r"[PVM][^ES]+E", span) and re.search("^$|[VP]Z?$|Q$", kinds[:start]):
                yield Cut(start, stop, 0.09 if head.text not in _EMPTY_HEADS else 0.2)


def _names_after_offices(units: Sequence[Unit], kinds: str) -> Iterator[Cut]:
    """ "加拿大外长商鹏飞" is "加拿大外长"."""
    for start, stop in _spans(r"(?<=[RN]N)(R)[VSMDPT]", kinds):
        if OFFICE.search(units[start - 1].text) and not _PLACE.search(units[start].text) and len(units[start].text) > 2:
            yield Cut(start, stop, 0.012)


def _modifier_risk(units: Sequence[Unit], kinds: str, start: int, stop: int, story: str) -> float:
    head, dropped, span = units[stop], units[start:stop], kinds[start:stop]
    before, table = kinds[start - 1] if start else "^", usage("zh")
    if (
        before in "CO"
        or (before == "U" and "Q" not in span)
        or any(unit.text in _TELLING for unit in dropped)
        or dropped[-1].text in ("了", "着", "过")
    ):
        return _NEVER
    if (
        (head.kind == "R" or OFFICE.search(head.text))
        and OFFICE.search(dropped[-1].text)
        and "X" not in span
        and before not in "NRA"
    ):
        return _NEVER if before in "LQU" else 0.011
    if head.text[0] == "驻" or (
        _SOMEONE.search(dropped[-1].text) and not _SOMEONE.search(head.text) and head.kind != "R"
    ):
        return _NEVER  # A person or a body is the head of its phrase, so what follows is a verb that was missed.
    if start and re.fullmatch("[最更较前原]|第.+", units[start - 1].text):
        return _NEVER
    if span == "Q" and before == "R" and head.kind in "NA" and _COUNT.search(dropped[0].text):
        return 0.02
    if re.fullmatch("R+", span) and head.kind == "R" and before in "^T" and _PLACE.search(head.text):
        return 0.015
    if head.kind == "X" and span[-1] != "E" and not ("V" in kinds[:start] and table.of(head.text).verb < 40):
        return _NEVER  # The head may be the verb, and the rest its subject.
    if any(unit.kind == "X" and not 0 <= table.of(unit.text).verb < 25 for unit in dropped) or not re.search(
        "[VS]", kinds
    ):
        return 0.04 if "X" not in span and re.fullmatch("T?R[NT]+Q", kinds) and start else _NEVER
    joined = units[start - 1].text + head.text if start else ""
    attested = start > 0 and (table.attested(units[start - 1].text, head.text) or joined in story)
    closes = not re.match("[NRXU]", kinds[stop + 1 : stop + 2])
    if closes and "V" not in kinds[:start] and (OFFICE.search(head.text) or (before == "^" and len(head.text) < 3)):
        return _NEVER  # "美国证监会主席" is not "美国主席".
    if closes and start and (units[start - 1].text[-1] == "于" or (before == "P" and "V" not in kinds[stop:])):
        return _NEVER  # The dropped words are the object, and the head is no part of it.
    risk = (
        0.015
        + 0.005 * len(span)
        + 0.1 * (before in "NRX" and span[-1] == "E")
        + 0.03 * span.count("X")
        + 0.03 * (head.kind == "X")
        + 0.02 * ("R" in span)
    )
    if before == "^":
        risk += 0.04 + 0.03 * ("R" in span) + 0.08 * (closes and len(head.text) < 4)
    elif closes and span[-1] != "E":
        risk += (0.01 if attested or len(head.text) > 3 else 0.05 if len(head.text) == 3 else 0.1) + 0.1 * (
            head.text in _EMPTY_HEADS and before not in "NRX"
        )
    elif before in "NRX" and span != "Q":
        risk += 0.0 if attested else 0.03 + 0.04 * (head.kind == "R") + 0.03 * ("Z" in span or "E" in span)
    risk += 0.15 * (len(dropped[0].text) == 1 and before in "NRX")
    return risk + 0.06 * (before == "Q" and "V" in kinds[:start])


def _prepositional_phrases(units: Sequence[Unit], kinds: str) -> Iterator[Cut]:
    for start, stop in _spans(r"(PP?[NRAQTXEOCUZD]*[NRQT]L?|P[^PSL]+L)(?:[VMDP]|(?<=L)[NRX])", kinds):
        word, verb = units[start].text, "".join(unit.text for unit in units[stop : stop + 2])
        if (
            (start and kinds[start - 1] in "VXUP")
            or (units[stop].text in ("暂停", "不", "未") and word == "对")
            or "E" in kinds[stop : stop + 3]
            or not re.search("[VX]", kinds[stop:])
        ):
            continue
        if word in (
            "在",
            "于",
            "据",
            "根据",
            "因",
            "从",
            "按",
            "经",
            "自",
            "随着",
            "由于",
            "采用",
            "采取",
            "利用",
            "运用",
            "透过",
            "受",
        ):
            risk = 0.02 + 0.05 * (kinds[stop] == "P")
        elif word in ("向", "为", "就", "以", "针对", "对"):
            risk = 0.04 if re.fullmatch("[MD]*V[^VSP]*[NRXQ]", kinds[stop:]) else 0.14
        else:
            risk = 0.1 if word in ("与", "同", "跟") and not _TIED_TO_WITH.search(verb) else _NEVER
        doubts = len(re.findall("[XU]", kinds[start:stop])) * (kinds[stop - 1] != "L")
        yield Cut(
            start, stop, risk + 0.06 * doubts + 0.1 * (kinds[stop - 1] == "L" and kinds[stop] in "NRX" and start > 0)
        )


def _conjuncts(units: Sequence[Unit], kinds: str) -> Iterator[Cut]:
    for start, stop in _spans(r"(?<=[NRX])(C[NRX])", kinds):
        if units[start].text in ("和", "及", "、", "以及") and kinds[start - 1] == kinds[start + 1]:
            listed = re.match("C|Z", kinds[stop:]) or stop == len(units)
            mutual = _TIED_TO_WITH.search("".join(unit.text for unit in units[stop : stop + 2]))
            yield Cut(start, stop, _NEVER if mutual else 0.035 if listed else 0.07)
    for start, stop in _spans(r"(?<=V)(CV)[NRA]", kinds):
        yield Cut(start, stop, 0.05)


def _tails(units: Sequence[Unit], kinds: str) -> Iterator[Cut]:
    """A second predicate, or a closing figure."""
    stop = len(units)
    for start in range(2, stop):
        kept, rest, last = kinds[:start], kinds[start:], units[start - 1]
        verbs = [unit.text for unit in units[:start] if unit.kind in "VXS"]
        ends_well = usage("zh").of(last.text).last
        if not re.search("[NRUQ].*V", kept) or "E" in rest or re.search("P[^V]*(?:V[NR]+)?$", kept):
            continue
        if re.match("C[MD]*[VP]", rest) and units[start].text != "、" and last.kind in "NRXVQ":
            yield Cut(start, stop, 0.025 if last.kind != "V" or ends_well > 25 else 0.12)
        elif re.fullmatch("C[NRXAQ]+", rest) and last.kind in "NQ" and ends_well >= 20:
            yield Cut(start, stop, 0.03 if last.kind == "Q" else 0.08)
        elif (
            rest == "Q"
            and re.search("V[^E]*N$", kept)
            and "E" not in kept
            and re.search("[宗例名个家项位人起]$", units[start].text)
        ):
            yield Cut(start, stop, 0.04)
        elif units[start].text in _RESULTS and re.fullmatch("[^VS]+V[^VSXU]*[NQ]", kept) and ends_well >= 15:
            yield Cut(start, stop, _NEVER if verbs[-1] in _TAKES_A_CLAUSE else 0.04)

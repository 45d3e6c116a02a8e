"""What sites' notices look like, in English and Chinese. Patterns are matched against lower-case text."""

import re

CUES = {
    "cookie": r"\b(?:we|(?:this|our) (?:web ?)?site|our partners)\b.{0,50}"
    r"\b(?:uses?|using|stores?|sets?)\b.{0,30}cookie"
    r"|^(?:please )?(?:accept|reject|allow|enable|manage)\b.{0,30}cookie|\bour (?:use of cookies|cookie)"
    r"|^cookies? (?:settings|preferences|policy|notice|help us)|\bcookie settings\W*$"
    r"|(?:本网?站|我们|本網站|我們).{0,20}cookie|(?:同意|接受).{0,12}cookie",
    "subscri": r"^(?:please |to .{0,60}, )?subscribe\b(?! to the (?:view|idea|theory))"
    r"|already (?:a |an? \w+ )?subscriber"
    r"|^(?:sorry\W+)?this (?:\w+ )?(?:article|story|content|post|page) (?:is|requires)\b.{0,50}subscri"
    r"|^(?:for )?subscribers?[ -]only\W*$|^become a subscriber|\bsubscribe (?:now|today|here)\b"
    r"|^thanks?\b.{0,20}subscrib|^(?:an? )?subscription (?:is )?required"
    r"|\b(?:you need|please purchase|start your)\b.{0,30}subscription",
    "reading": r"^(?:to )?(?:continue|keep) reading\b|\b(?:in|up|register|subscribe|account|trial)\b.{0,20}"
    r"to (?:continue|keep) reading|^thanks? (?:you )?for reading",
    "to read": r"^(?:please )?(?:log ?in|sign (?:in|up)|register|create)\b.{0,40}to read"
    r"|^to read (?:the full|this|the rest)",
    "you have": r"^you have (?:reached|read|used|\w+ free)\b.{0,50}(?:article|stories|limit)",
    "ve reached": r"^you.ve reached\b.{0,50}(?:article|stories|limit)",
    "sign up": r"^sign up (?:for|to|now|today|here)\b",
    "your inbox": r"\b(?:to|in|meet) your inbox",
    "you agree": r"^by (?:signing|continuing|clicking|using|submitting|browsing)\b.{0,120}you agree",
    "privacy": r"^we (?:value|care about|respect) your privacy|\b(?:see|read|review) our privacy",
    "javascript": r"\b(?:enable|turn on) javascript|^javascript (?:is|must be) (?:disabled|required|enabled|not)"
    r"|(?:启用|开启|啟用).{0,4}javascript",
    "blocker": r"\byour ad[ -]?blocker|\byou(?:.re| are) using an ad[ -]?blocker",
    "rights reserved": r"all rights reserved",
    "copyright": r"^copyright\W{0,4}(?:c\W{1,3})?\d{4}",
    "©": r"^©",
    "redistribut": r"^this material may not be",
    "disclaimer": r"^\W{0,3}disclaimer\W{0,3}(?:[:：—-]|$)",
    "expressed": r"^(?:the |any |all )?(?:views|opinions)\b.{0,30}expressed\b.{0,120}"
    r"(?:author|writer|contributor|their own|not necessarily)",
    "purposes only": r"\b(?:information(?:al)?|educational) purposes only",
    "advice": r"^(?:this\b.{0,80}\bnot|it (?:is|does) not|nothing)\b.{0,40}(?:investment|financial|legal) advice",
    "click here": r"^click here\b",
    "advertisement": r"^\W*advertisement\W*(?:continue reading.*)?$|^(?:story|article) continues below",
    "not supported": r"^media playback is not supported",
    "not available in": r"^(?:sorry\W+)?(?:this|our) (?:content|site|website|video) is .{0,20}not available in",
    "share this": r"^(?:read or )?share this(?: story| article)?\W*(?::|$)",
    "image copyright": r"^image copyright",
    "related:": r"^related:",
    "read more": r"^read more\W*(?::|$)",
}
"""Each pattern finds a sentence that is a notice. It is tried only where its key occurs, which is far cheaper."""

CHINESE_CUES = {
    "声明": r"^\W{0,2}(?:免责|特别|版权|郑重|本站|重要)声明(?:\W|$)"
    r"|^\W{0,2}声明\W{1,2}(?:本文|该文|本网|本站|此文|转载)",
    "聲明": r"^\W{0,2}(?:免責|特別|版權)聲明(?:\W|$)",
    "编辑": r"^\W{0,2}(?:责任|本文|值班)?编辑 ?[:：/|].{0,20}$",
    "編輯": r"^\W{0,2}(?:責任)?編輯 ?[:：/|].{0,20}$",
    "责编": r"^\W{0,2}责编 ?[:：/|].{0,20}$",
    "代表": r"[仅僅]代表.{0,6}作者|不代表本?.{0,4}(?:[网網]|站|平台|[号號]).{0,4}(?:[观觀][点點]|立[场場])",
    "参考": r"(?:本文|内容|文章).{0,12}仅供.{0,2}参考",
    "投资建议": r"不构成.{0,8}投资建议",
    "有风险": r"^(?:股市|市场|投资)有风险",
    "版权": r"^.{0,20}版权所有|版权归.{0,10}所有|如.{0,10}涉及版权",
    "版權": r"^.{0,20}版權所有",
    "转载": r"(?:不得|禁止|严禁|请勿|谢绝)转载|转载请(?:注明|联系)",
    "轉載": r"(?:不得|禁止|請勿)轉載",
    "阅读": r"(?:登录|订阅|付费|会员|注册).{0,12}(?:继续阅读|阅读全文|阅读完整|阅读剩余)"
    r"|^\W{0,2}(?:相关|延伸|推荐)阅读\W{0,2}$",
    "閱讀": r"(?:登入|訂閱|付費|會員).{0,12}(?:繼續閱讀|閱讀全文)",
    "本文": r"^本文.{0,12}(?:付费|会员|订阅)",
    "查看": r"^返回.{0,6}查看更多|^点击查看|(?:登录|订阅|付费|会员).{0,10}查看(?:全文|完整)",
    "继续": r"^继续(?:浏览|使用|访问).{0,12}(?:即表示|视为)",
    "请": r"^请先?(?:登录|订阅|开通会员).{0,10}$|^(?:更多|了解更多).{0,12}请(?:关注|下载|访问|点击)",
    "扫": r"^(?:扫码|扫一扫|扫描.{0,4}二维码).{0,6}(?:关注|下载)",
}

LABEL = re.compile(r"\W{0,3}(?:disclaimer|(?:免[责責]|特[别別]|版[权權])?[声聲]明)")
"""Opens a paragraph that is all notice."""

ADDRESS = re.compile(
    r"\b(?:you|your|please|accept|manage|our \w* ?(?:site|partners|journalism)|log ?in|sign (?:in|up)"
    r"|learn more|unlimited|cancel any ?time)\b|cookie|subscri|您|本网|本站|本文|[请請](?![求愿願])|据此操作|风险自担"
)
"""A site speaking to its reader. Such a sentence goes with the notice beside it."""

SELF = re.compile(
    r"\b(?:we|our|you|your|please"
    r"|(?:this|the full) (?:\w+ )?(?:(?:web)?site|article|story|content|page|material|post))\b"
    r"|^(?:log ?in|sign (?:in|up)|register|get|unlock|join|become|support|upgrade|start)\b"
    r"|您|我[们們]|本[网網站文平报報]|此[文内內]|[该該]文|以上|[请請](?![求愿願])"
)
SUBJECT = re.compile(
    r"cookie|subscri|paywall|premium|members(?:hip| only)|(?:paying|paid|a) member|\b(?:log|sign) ?(?:in|up)\b"
    r"|an? (?:free )?account|(?:full|unlimited|digital) access|free (?:articles|trial)|privacy (?:policy|settings)"
    r"|javascript|browser|newsletter"
    r"|copyright|disclaimer|liability|warrant(?:y|ies)|(?:legal|medical|professional) advice|republished|reproduced"
    r"|[订訂][阅閱]|登[录錄入]|[会會][员員]|付[费費]|版[权權]|免[责責]|[隐隱]私|[转轉][载載]"
    r"|侵[权權]|[浏瀏][览覽]|[仅僅]供|不承[担擔]"
)
"""Looser signs, for a short body with nothing else in it: a site speaks of itself, on one of a notice's subjects."""

BUTTON = re.compile(r"\W*(?:accept|agree|ok\b|got it|close|learn more|already|cancel|subscri|同意|立即|了解).{0,24}")

REPORTED = re.compile(r"""^["“‘「]|\b(?:said|says|told|wrote|according to)\b|表示[，：,]|[称稱说說][，：,]|指出""")
"""News about a notice, which stays."""

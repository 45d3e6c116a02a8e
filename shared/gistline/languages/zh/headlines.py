"""What sites add to Chinese titles. They use English labels and names too."""

from gistline.languages.en import headlines as english
from gistline.languages.generic import NOTHING

_LABEL = (
    r"(?:快讯|突发|刚刚|最新|重磅|独家|速看|注意|关注|聚焦|热点|视频|组图|图解|直播|现场|今日热讯|原标题|早报|晚报|定了|官宣|痛心"
    r"|震惊|紧急|提醒|扩散|喜讯|好消息|最新消息|通讯|特写|专访|综述|述评|时评|社论|评论|新闻分析|[^\s：:，]{0,8}(?:观察|(?<![批点差])评|海外版|青平|评论员?|(?<![记纪目])录|系列|特稿|调查|手记|日记|问答)(?=[：:]))"
)
_HEADING = r"[\u3400-\u9fff]{2,6} - (?=.{6})|专栏 ?[^\s|｜│]{0,6}[|｜│]|\w{2,6}报[a-z]\d：|(?:[短有]片|多图|图辑|\+)+："
"""A columnist's name, a column's, a paper's page, or word of pictures."""

TITLES = english.TITLES.extended(
    noise=rf"^(?:{_LABEL}[：:！!，,\s]+)+|[(（](?:[组多附]?图|视频|[有附多]片|全文|名单)[^)）]{{0,6}}[)）]"
    rf"|^(?:{_HEADING})",
    site=r"[-—]{1,2}[^\W\d]{1,8}(?:[网網报報]|新闻|新聞|频道|頻道|在线|财经)$",
    site_word=NOTHING.pattern,
    bait=r"竟然?是这样|万万没想到|惊呆|太[^\W\d]{1,3}了|你(?:知道|怎么看|绝对|一定)|必看|不看后悔|出大事|[它他她]来了|快看|看完|^无标题$",
)

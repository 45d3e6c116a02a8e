"""What sites add to English titles."""

from gistline.languages.titles import ANY_TITLES

_LABEL = (
    r"(?:breaking|live|watch|exclusive|updated?|video|photos?|analysis|opinion|editorial|op-ed|column|commentary"
    r"|developing|the latest|latest|explainer|explained|listen|read|alert|urgent|review|podcast|transcript|in pictures"
    r"|just in|revealed|pictured|factbox|first on \w+|scoop|icymi|news|wrapup|ap exclusive|bombshell|shock"
    r"|timeline|must see)"
    r"(?: (?:news|updates?|live|blog|coverage|stream|now|video|\d+))*"
)

TITLES = ANY_TITLES.extended(
    noise=rf"^(?:{_LABEL}(?: ?[:|!] ?| ?[-–—]+ |(?<=\d)-))+"
    r"|^(?:exclusive|analysis|explainer|factbox|insight|special report)-(?=\w)"
    r"|[(（](?:video|photos?|watch|updated?|live|opinion|exclusive)[^)）]{0,6}[)）]"
    r"|,? [-–—]? ?in (?:pictures|photos)$"
    r"|(?:(?<=\?)|[.:!]| [-–—]) here's (?:why|what|how)\b.*$"
    rf"|(?::| [-–—]) (?:{_LABEL}|as it happened|(?:here's )?what (?:we|you need to|to) know(?: so far)?)$",
    site=r"\s[-–—]{1,2}\s(?:(?:[A-Z][\w.&'’!]*|of|the|and)\s?){1,5}$",
    site_word=r"\b(?:News\w*|Times|Post|Journal|Herald|Tribune|Daily|Guardian|Reuters|Press|Politic\w+|Online|Today"
    r"|Independent|Telegraph|Bloomberg|Vox|Hill|Insider|Gazette|Magazine|Wire|Mail|Sun|Star)\b",
    bait=r"you won't believe|\b(?:this|these) (?:one|\d+|is (?:why|what|how))\b|\bhere's (?:why|what|how)"
    r"|what happened next|will (?:shock|surprise|amaze) you|\bneed to (?:know|see)\b"
    r"|^(?:untitled|home|news|no title|page not found)$",
)

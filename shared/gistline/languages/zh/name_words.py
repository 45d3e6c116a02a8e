"""What Chinese names are made of, and what tells them from ordinary words."""

from typing import TypeAlias

import rjieba

from gistline.languages.memo import memo
from gistline.lexicon.usage import usage

Words: TypeAlias = dict[int, tuple[str, str]]
"""jieba's words and their tags, by offset."""

SURNAME = (
    "(?:欧阳|司徒|诸葛|上官|[王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁任沈姚卢姜"
    "崔钟锺谭陆汪范金石廖贾夏韦傅方白邹孟熊秦邱江尹薛段雷侯龙史陶黎贺顾毛郝龚邵万钱严覃武戴莫孔汤温康施洪庄萧麦欧区伍岑詹阮甘柯翁"
    "霍殷颜佘甄邝骆赖樊葛倪俞聂凌卓丘关文游简连容卫柳滕鲍涂盛裴梅巫官古利涂朴池车蓝鲁焦耿祁屈符辛纪齐乔易苗尤毕章岳向]"
    ")"
)
NAME_CHARACTER = (
    "(?![的了是在和与及或也都就而但又还并等这那其该以于为对从把被将已有说称指表因则即却不没要会能可到给由某姓氏太们曾获遭涉今昨当向官续笑翁男女仔部庙])"
    "(?!先生|小姐|女士)[一-鿿]"
)
FOREIGN_SOUND = (
    "[阿埃艾爱安昂奥澳巴芭拜班邦保堡鲍贝本比彼毕宾波玻伯勃博卜布采查察茨达戴丹当道德登迪狄蒂帝丁东杜敦顿多厄恩尔耳法凡范菲费芬冯佛夫弗福甫盖"
    "甘冈戈哥格根贡古瓜圭哈海罕汉豪荷赫黑亨洪胡华怀惠霍基吉纪加嘉贾杰金京卡喀凯坎康考柯科可克肯孔库奎昆拉腊莱赖兰朗劳勒雷蕾黎里理丽利莉历连烈林琳"
    "列隆卢鲁路露伦罗洛马玛迈麦曼梅美门蒙米密敏明摩莫墨默姆穆纳娜奈南内尼妮涅宁纽努诺欧帕派潘庞培佩彭皮珀普齐奇契恰乔切钦琴丘琼让热瑞若萨塞赛桑瑟森"
    "沙莎珊绍舍申圣什施诗史士舒斯丝松苏索塔泰坦汤唐陶特提图土托陀瓦万旺威韦维卫魏温文翁沃乌伍西希锡夏谢辛欣休逊雅亚娅扬耶叶伊依因尤约泽扎詹珍芝兹佐祖]"
)
ROLE = (
    "(?:[局处署部司厅省市州县镇校院会社议防外财队首]长|总理|总统|首相|主席|议员|大臣|大使|特使|领袖|书记|主任|专员|总监|总裁|经理|行政长官|国务卿"
    "|发言人|创办人|创始人|负责人|董事长|CEO|教授|学者|医生|律师|法官|裁判官|督察|警司|被告|疑犯|死者|艺人|歌手|演员|导演|[男女影球]星|影[帝后]"
    "|视[帝后]|主持|主帅|教练|领队|球员|名将|骑师|练马师|分析师|老公|老婆|妻子|丈夫|[男女]友|\\d岁的?)"
)
STREETS = frozenset("街道")


@memo
def is_word(text: str) -> bool:
    """Whether it is an ordinary word of the news. jieba's dictionary takes some of those for names."""
    return text in usage("zh").words and not _is_tagged_person(text)


def is_rare_word(text: str) -> bool:
    """Whether jieba's dictionary has it, and not as a person's name."""
    return rjieba.cut(text, False) == [text] and not _is_tagged_person(text)


def _is_tagged_person(text: str) -> bool:
    tag: str = rjieba.tag(text)[0][1]
    return tag.startswith("nr")

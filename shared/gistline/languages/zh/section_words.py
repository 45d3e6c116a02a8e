"""What Chinese publishers call each section, in Simplified characters."""

from gistline.languages.section_words import by_word

SECTION_WORDS = by_word(
    {
        "politics": "政治 时政 政情 政坛 选举",
        "world": "国际 环球 全球 军事 外交",
        "business": "财经 经济 金融 商业 股市 证券 地产 楼市 房产 理财",
        "technology": "科技 数码 数位 互联网 游戏",
        "science": "科学 航天 太空",
        "health": "健康 医疗 医药 养生",
        "environment": "环境 环保 气候 生态 天气",
        "sport": "体育 足球 篮球 赛马 马经",
        "entertainment": "娱乐 影视 电影 音乐 明星 文娱 艺文",
        "crime": "法庭 法治 罪案",
        "disaster": "灾害 事故 地震",
        "other": "生活 旅游 美食 饮食 时尚 亲子 教育 副刊 趣闻",
    }
)

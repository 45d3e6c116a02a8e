"""Invented reports for the clusterer's tests: for each event, independent accounts as (title, text)."""

QUAKE = [
    (
        "Strong earthquake hits southern Peru, killing 12",
        "A magnitude 6.8 earthquake struck southern Peru on Monday, killing at least 12 people and toppling houses in "
        "Arequipa. Rescue workers searched the rubble for survivors as aftershocks shook the region. Hospitals treated "
        "dozens of injured people, the civil defence agency said. Landslides blocked the coastal highway.",
    ),
    (
        "Peru earthquake: 12 dead as buildings collapse in Arequipa",
        "At least 12 people died when a powerful earthquake shook Arequipa in Peru on Monday. The 6.8 magnitude tremor "
        "brought down buildings and cut power, and rescuers dug through rubble overnight. Officials warned of more "
        "aftershocks and said landslides had closed roads.",
    ),
    (
        "Rescuers search rubble after deadly Peru quake",
        "Rescue teams in Arequipa, Peru, were looking for survivors after Monday's magnitude 6.8 earthquake left 12 "
        "dead. Many houses collapsed and hundreds of families slept outdoors for fear of aftershocks.",
    ),
]
OTHER_QUAKE = [
    (
        "Strong earthquake hits northern Japan, killing 3",
        "A magnitude 7.1 earthquake struck northern Japan on Monday, killing at least 3 people and toppling houses in "
        "Aomori. Rescue workers searched the rubble for survivors as aftershocks shook the region. Hospitals treated "
        "dozens of injured people, the disaster agency said. Bullet trains were halted.",
    ),
    (
        "Japan earthquake: 3 dead as buildings collapse in Aomori",
        "At least 3 people died when a powerful earthquake shook Aomori in Japan on Monday. The 7.1 magnitude tremor "
        "brought down buildings and cut power. Officials warned of more aftershocks and stopped bullet trains.",
    ),
]
STRIKE = [
    (
        "Ferry crews at Norvale Lines walk out over pay",
        "Crews of the ferry operator Norvale Lines began a strike over pay, stranding thousands of passengers. The "
        "seafarers' union said talks with Norvale had broken down after the company froze wages.",
    ),
    (
        "Norvale Lines strike strands ferry passengers",
        "Thousands of ferry passengers were stranded as a pay strike halted all Norvale Lines sailings. Union leader "
        "Ida Brandvold said crews would stay out until the wage freeze is lifted.",
    ),
    (
        "Union says Norvale ferry strike will go on",
        "The strike by Norvale Lines ferry crews will continue, Ida Brandvold of the seafarers' union said, after "
        "talks on pay and the wage freeze failed. Passengers were offered refunds.",
    ),
]
STRIKE_GOES_ON = [
    (
        "Court orders Norvale Lines crews to end ferry strike",
        "A labour court ordered the striking ferry crews of Norvale Lines back to work. Union leader Ida Brandvold "
        "said the seafarers would appeal, and that the dispute over the wage freeze was not over.",
    ),
    (
        "Norvale Lines chief quits over the cost of the ferry strike",
        "The head of Norvale Lines resigned, months after a strike over a wage freeze halted its ferries. Ida "
        "Brandvold of the seafarers' union said the crews welcomed the decision.",
    ),
]
ROUTINE = [
    ("Today's word puzzle: hints and the answer for No. 912", "Stuck on today's puzzle? Here are some clues to help."),
    ("Save 40% on Voltara headphones with this early holiday deal", "Our favourite pair has never been this cheap."),
]
MARKETS = [
    (
        "Stocks close higher on Monday as Dow gains 212 points",
        "Stocks closed higher on Monday, led by technology shares. The Dow Jones Industrial Average rose 212 points, "
        "or 0.6%, to 38,410. The S&P 500 gained 0.8% to 5,120 and the Nasdaq added 1.1% to 16,230. Investors were "
        "waiting for inflation figures. Treasury yields were little changed and oil rose.",
    ),
    (
        "Stocks close lower on Tuesday as Dow loses 340 points",
        "Stocks closed lower on Tuesday, led by bank shares. The Dow Jones Industrial Average fell 340 points, "
        "or 0.9%, to 38,070. The S&P 500 lost 0.7% to 5,084 and the Nasdaq shed 0.4% to 16,165. Investors were "
        "weighing inflation figures. Treasury yields climbed and oil fell.",
    ),
]
ZH_QUAKE = [
    (
        "云南大理发生6.4级地震 已致3人死亡",
        "21日晚，云南大理发生6.4级地震，震源深度8千米。地震已造成3人死亡、27人受伤，部分房屋倒塌。消防救援队伍已赶赴震区搜救被困群众。",
    ),
    (
        "大理6.4级地震致3死27伤 救援正在进行",
        "记者从云南省应急管理厅获悉，大理21日发生的6.4级地震造成3人遇难，27人受伤。震区多处房屋受损，救援人员连夜转移安置群众。",
    ),
]
ZH_QUAKE_TRADITIONAL = (
    "雲南大理6.4級地震 3人罹難",
    "雲南大理21日發生6.4級地震，當局表示有3人死亡，27人受傷，多間房屋倒塌，救援隊伍正在震區搜救。",
)
ZH_OTHER_QUAKE = [
    (
        "青海玛多发生7.4级地震 已致1人死亡",
        "22日凌晨，青海玛多发生7.4级地震，震源深度17千米。地震已造成1人死亡、18人受伤，部分房屋倒塌。消防救援队伍已赶赴震区搜救被困群众。",
    ),
]
ZH_MARKETS = [
    (
        "沪指周一收涨0.62% 券商股领涨",
        "3月2日，A股三大指数集体收涨。截至收盘，沪指涨0.62%，报3052点；深证成指涨1.10%，报9480点；创业板指涨1.35%。两市成交额8900亿元。",
    ),
    (
        "沪指周二收跌0.85% 银行股领跌",
        "3月3日，A股三大指数集体收跌。截至收盘，沪指跌0.85%，报3026点；深证成指跌0.74%，报9410点；创业板指跌0.91%。两市成交额7600亿元。",
    ),
]
ZH_PERU_QUAKE = [
    (
        "秘鲁南部发生6.8级地震 至少12人死亡",
        "秘鲁南部周一发生6.8级强烈地震，至少12人死亡，大量房屋倒塌。救援人员正在废墟中搜寻幸存者，当地余震不断，山体滑坡阻断公路。",
    ),
    (
        "秘鲁强震致12人遇难 救援人员搜寻幸存者",
        "秘鲁6.8级地震已造成12人遇难，多栋建筑倒塌，电力中断。救援队连夜在废墟中挖掘，官员警告还会有余震。",
    ),
]
UNRELATED = [
    ("Village choir wins national prize", "The Eldwick choir took first prize at the national singing contest."),
    ("New bridge opens across the Tarn", "Drivers crossed the Tarn on a new suspension bridge for the first time."),
    ("Zoo welcomes twin snow leopards", "Two snow leopard cubs were born at Halden Zoo, keepers announced."),
    ("Bakery recalls rye loaves", "Millbrook Bakery recalled its rye bread after finding undeclared sesame."),
]
FOOTER = (
    " The Coastal Courier is an independent, reader-funded newspaper serving the harbour towns since 1921."
    " Our journalists rely on members like you to keep local reporting alive and free for everyone."
    " Download the Courier app for breaking alerts, puzzles, tide tables and the weekend magazine."
    " Letters to the editor are welcome and may be shortened for clarity and length before printing."
    " Advertising enquiries should go to the commercial desk at our quayside offices during business hours."
)

DE_STORM = [
    (
        "Orkan Xaver deckt in Falkenried Dächer ab",
        "Orkan Xaver hat in der Nacht in Falkenried zahlreiche Dächer abgedeckt. Die Feuerwehr rückte 80 Mal aus.",
    ),
    (
        "Sturmschäden in Falkenried: Feuerwehr rückt nach Orkan Xaver 80 Mal aus",
        "Nach dem Orkan Xaver räumt Falkenried auf. Der Sturm deckte Dächer ab und warf Bäume auf die Straßen.",
    ),
]
DE_QUAKE = [
    (
        "Starkes Erdbeben im Süden Perus: 12 Tote",
        "Ein Erdbeben der Stärke 6,8 hat am Montag den Süden Perus erschüttert. Mindestens 12 Menschen starben.",
    ),
    (
        "Zwölf Tote bei Erdbeben in Peru",
        "Bei einem Erdbeben der Stärke 6,8 sind im Süden Perus 12 Menschen gestorben. Viele Häuser stürzten ein.",
    ),
]

"""The classes of English words that the cuts need to tell apart."""

import re


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


TITLES = _set(
    """president sen sens senator rep representative gov governor mayor secretary speaker leader chairman chairwoman
    minister general gen dr mr mrs ms judge justice director president-elect chancellor ceo chief candidate
    nominee adviser"""
)
ROLE = re.compile(r"(?:[eo]r|ist|man|ee|ian|ant|aide|star|host|ally|chair|head|boss|hopeful|rival)$")
BEFORE_A_NOUN = _set("amod compound det nmod nmod:poss nummod")
NOT_GIVEN_NAMES = _set(
    """north south east west new white supreme united saudi hong los las san el puerto al bin de van st"""
)
NOT_SURNAMES = _set("house court senate department party city state states county times post news act day jr sr")
TIME = re.compile(
    r"(?:(?:on|late|early|earlier|last|this) )*(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|today|yesterday|tonight)"
    r"(?: (?:morning|afternoon|evening|night))?|(?:earlier )?(?:this|last) (?:week|weekend|month|morning|night)"
)
OWN_PLAN = re.compile(r"(?:(?:on )?\w+day )?(?:that )?(?:he|she|it|they) (?=will |plans? to |intends? to |is \w+ing )")
TIME_APART = re.compile(r"(?:moment|minute|hour|day|week|month|year)s? (?:after|before|ahead)")
BEFORE_A_DAY = _set("super black usa ash good palm cyber easter bloody early late last next")
TIME_OPENER = re.compile(r"on|late|early|earlier|last|this|tonight|\w+day")
IDLE_ADVERBS = _set(
    """just now also already officially formally finally quietly really very completely totally sharply strongly
    abruptly suddenly swiftly quickly recently currently urgently actually entirely overwhelmingly unanimously
    narrowly repeatedly publicly successfully heavily deeply absolutely immediately"""
)
IDLE_ADJECTIVES = _set(
    """new latest major massive huge sweeping key top historic landmark big fresh powerful deadly
    stunning dramatic critical crucial fiery tense bitter heated sharp strong brief upcoming ongoing recent
    prominent famous senior longtime embattled extraordinary unprecedented widespread violent tough bold
    surprise entire"""
)
TELLING_ADJECTIVES = _set(
    """former fake false alleged possible potential likely illegal legal first second third last next only more
    less fewer most least other same own many much few several such no best worst better worse good bad wrong
    right high low higher lower black white foreign vice prime full half early late little certain mass free
    dead open non temporarily temporary partially partly briefly special controversial"""
)
NEGATIONS = _set("not no never only cannot nothing nobody none fails failed without stop stops ban bans")
EXTREME = re.compile(r"first|second|third|\d+(?:st|nd|rd|th)|only|most|least")
DIRECTIONS = _set("out into off onto away toward towards between")
CIRCUMSTANCES = _set("after amid as despite while")
PARTITIVES = _set(
    """one some most many much all none half part parts kind sort type number lot lots lack series majority rest
    end top amount masses scores tons loads thirds wave dozens hundreds thousands millions billions tens percent
    couple pair group state sign signs risk use level rate share round list version piece head chief secretary
    board bill rule front face wake heart midst days weeks months years cover"""
)
PREPOSITIONS = _set(
    """in on at over amid amidst during after before despite following since ahead for with by across through near among
    under outside via around within because about against from to toward towards including of as due into between
    without like until even"""
)
COMPLETED_BY = {
    preposition: _set(verbs)
    for preposition, verbs in {
        "of": "accuse strip deprive clear remind rid convict warn suspect inform",
        "to": "liken compare link tie give send bring turn hand add attribute take put lead refer expose sentence move "
        "reduce shift owe leave lose pay offer open extend devote push deal",
        "with": "compare replace charge provide hit equate share confuse threaten leave",
        "from": "keep prevent stop bar ban block remove pull protect save drop exclude withdraw cut take shield die",
        "on": "put place blame base focus spend cast turn keep set pin shed impose have take",
        "in": "put place keep leave throw involve have find hold",
        "at": "put aim keep leave point throw take reveal",
        "under": "put place keep bring",
        "for": "blame trade mistake use ask implore beg press thank credit pave set make",
        "as": "see describe use name view treat label portray pick choose tap cite designate regard cast paint",
        "over": "choose put pick",
    }.items()
}
LEADS_TO_A_VERB = _set(
    """urge ask order allow force want tell call push press pressure encourage require expect get enable direct
    warn use invite persuade convince lead cause need give take have beg challenge advise instruct compel
    authorize permit be"""
)
WITH_AN_ARTICLE = _set("few little lot year month week day same most hague bit way one")
NEVER_LAST = _set("vs starting so even far very just only really too as than there his their its our your my not such")
JOINERS = _set("but while because when although though that whether if how why")
LIGHT_VERBS = _set("give take be have get")
PAIRING = _set("between both either neither vs")
GENERIC = _set(
    "information man woman people person those something things thing one ones states way ways day time place reason"
)
AWAITING = _set(
    """effort attempt bid plan move decision response call push right power chance step need failure ability fear
    question concern claim report sign idea fact role part case result wake favor face point lot"""
)
NEEDS_MORE = _set(
    """reveal make call keep leave find declare name deem consider let help see have get put give render label
    remain become"""
)
SAYING = _set(
    "say argue announce claim report warn insist suggest show find tell confirm reveal think believe ask rule"
)
RELATIVES = _set("who which that where whose whom when")
MODIFIERS = _set("obl nmod obl:agent obl:tmod advcl acl acl:relcl appos conj parataxis dep advmod")

-- What apps read of stories, their articles and events, and sagas. The views that are not here stand as in 0004.

-- Stories.

-- A sorted view cannot see the LIMIT of a query that sorts it again, and is planned for reading whole. Looking up each
-- result, where a plain join could hash them all, keeps the walk down the index of heat the cheapest way even then.
create or replace view gistline_api.stories as
select
    s.id, s.language, r.summary, r.keywords, score_of(s.heat, now()) as score, s.heat,
    trend_of(s.id, s.first_seen, now()) as trend, s.source_count, s.article_count, s.first_seen, s.last_seen,
    s.version, r.updated_at, r.version = s.version and s.version > s.erased_version as up_to_date, s.partial,
    r.headline, case when r.summary_method <> 'interim' then r.confidence end as confidence,
    g.id as saga_id, coalesce(g.story_count - 1, 0) as more_stories, s.routine,
    coalesce(r.section, 'other') as section, r.tags, r.entities
from story s cross join lateral (select * from result where story_id = s.id and summary <> '' offset 0) r
    left join shown_saga g on g.id = s.saga_id;

create or replace view gistline_api.trending as
select * from gistline_api.stories where not routine order by heat desc, id;

-- A saga's leading story is looked up, not stored, so it is right whichever stage last wrote or erased one.
-- The test is one subquery on the id. The planner takes "saga_id is null or ..." to pass no row, and uses no index.
create view gistline_api.trending_folded as
select * from gistline_api.stories s
where not routine and (
    select own.saga_id is null or own.id = (
        select other.id from story other
        where other.saga_id = own.saga_id and not other.routine
            and (select summary <> '' from result where story_id = other.id)
        order by other.heat desc, other.id limit 1
    )
    from story own where own.id = s.id
)
order by heat desc, id;

-- Gives a column of `stories` the same comment in each view that has it.
create procedure describe_story_column(name text, meaning text)
language plpgsql as $$
declare
    list text;
begin
    foreach list in array array['stories', 'trending', 'trending_folded'] loop
        execute format('comment on column gistline_api.%I.%I is %L', list, name, meaning);
    end loop;
end $$;

-- The columns of the first release have their comments from 0004.
do $$
declare
    name text;
    meaning text;
begin
    for name, meaning in
        select attname, col_description(attrelid, attnum) from pg_attribute
        where attrelid = 'gistline_api.stories'::regclass
    loop
        call describe_story_column(name, meaning);
    end loop;
end $$;
call describe_story_column('language', 'An ISO 639 code, such as de.');
call describe_story_column('summary', 'At most 8 words, or under 14 Chinese characters.');
call describe_story_column('updated_at', 'When the summary, headline, keywords and events were last written.');
call describe_story_column('partial', 'Made from half of its articles, because the whole kept failing.');
call describe_story_column(
    'headline', 'One whole title or first sentence: the one that tells the story best as it now stands.'
);
call describe_story_column(
    'confidence',
    'The checker''s chance that the summary is neither broken nor misleading. '
    'Null if unchecked, and 1 if an editor set it.'
);
call describe_story_column('saga_id', 'The running affair that the story is a part of, or null.');
call describe_story_column('more_stories', 'How many other stories its saga has. 0 if it is in none.');
call describe_story_column('routine', 'A recurring column, puzzle or promotion. It can be found, but never trends.');
call describe_story_column('section', 'Such as sport. A story of 0.1.0 has other until it is made again.');
call describe_story_column('tags', 'The categories that its articles came with, commonest first.');
call describe_story_column('entities', 'Its people, organisations and places, as JSON: name, kind and aliases.');

comment on view gistline_api.trending is 'The stories that are not routine, best first. Add a LIMIT.';
comment on view gistline_api.trending_folded is 'As trending, with only the hottest story of each saga. Add a LIMIT.';

-- One step through the index for each language, however many stories there are.
create view gistline_api.languages as
with recursive found (language) as (
    select min(language) from story
    union all
    select (select min(language) from story where language > found.language) from found where language is not null
)
select language from found where language is not null;

comment on view gistline_api.languages is 'The languages that have stories.';
comment on column gistline_api.languages.language is 'An ISO 639 code, such as de.';

-- What a story holds.

-- A hidden story's articles and summaries go with it, and the views of its events read the first of these two.
-- They ask for the empty summary, since planning a look at the edits would triple the cost of reading one story.
create index on result (story_id) where summary = '';

-- A retraction shows here at once, before the clusterer has taken the article out.
create or replace view gistline_api.articles as
select
    m.story_id, a.key, a.id, a.title, a.url,
    coalesce(a.source, nullif(a.outlet, a.identity)) as source, a.published_at, m.reprint_of,
    a.tags, a.image, a.author, a.extra, a.dated, left(a.text, 500) as opening
from membership m join article a on a.key = m.article_key
where not a.retracted and not exists (select from result where story_id = m.story_id and summary = '');

comment on column gistline_api.articles.tags is 'Its categories, in the publisher''s order and spelling.';
comment on column gistline_api.articles.image is 'The http or https address of its image, or null.';
comment on column gistline_api.articles.author is 'Its authors, joined with commas, or null.';
comment on column gistline_api.articles.extra is 'The publisher''s own fields as a JSON object, or null.';
comment on column gistline_api.articles.dated is 'False if it came with no date, so that published_at is its arrival.';
comment on column gistline_api.articles.opening is 'The first 500 characters of its text; may be empty.';

-- An earlier summary is cut from its articles' own words, so it leaves when they have all been retracted.
create or replace view gistline_api.summary_history as
select story_id, version, summary, written_at from summary_history h
where (articles is null or exists (select from article where key = any(articles) and not retracted))
    and not exists (select from result where story_id = h.story_id and summary = '');

-- An event is in the words of its first evidence, so it leaves the views as soon as that article leaves the story.
create or replace view gistline_api.events as
select e.story_id, e.position, e.text, e.verb, e.salience, e.date, e.reported_at
from event e
where exists (
    select from gistline_api.evidence v where v.story_id = e.story_id and v.position = e.position and rank = 0
);

comment on view gistline_api.events is 'The chain of each story: at most 10 events, or 20 if 0.1.0 wrote it.';
comment on column gistline_api.events.text is 'A headline, a sentence or a clause of one, in its article''s own words.';
comment on column gistline_api.events.reported_at is 'The publication time of the first article that reported it.';
comment on view gistline_api.event_order is
    'The pairs of events whose order a date, a time or their first reports show.';
comment on column gistline_api.evidence.rank is '0 for the sentence that the event''s words come from.';

create or replace view gistline_api.story_contents as
select
    r.story_id,
    array(select a.id from gistline_api.articles a where a.story_id = r.story_id order by a.published_at, a.key)
        as articles,
    array_to_json(array(
        select told from event e join (
            select v.position, array_to_json(array_agg(quote order by v.rank)) as evidence
            from gistline_api.evidence v, lateral (select v.article_id as article, v.sentence) quote
            where v.story_id = r.story_id group by v.position having min(v.rank) = 0
        ) quotes using (position),
            lateral (select e.text, e.verb, e.salience, e.date, e.reported_at, quotes.evidence) told
        where e.story_id = r.story_id order by e.position
    )) as chain
from result r;

comment on column gistline_api.related_stories.relation is
    'translation: the same event in another language. continues: an earlier story. continued by: a later one.';

-- Sagas.

-- The title is the summary of the most widely reported story. A doubtful or unchecked summary counts for less.
create view gistline_api.sagas as
select
    g.id, g.language,
    (
        select summary from gistline_api.stories where saga_id = g.id
        order by routine, source_count * coalesce(confidence, 0.6) desc, article_count desc, first_seen, id limit 1
    ) as title,
    score_of(g.heat, now()) as score, g.heat, g.story_count, g.article_count, g.first_seen, g.last_seen
from shown_saga g;

comment on view gistline_api.sagas is 'Running affairs, of two stories or more. Their stories have their saga_id.';
comment on column gistline_api.sagas.id is 'Stays the same as the saga grows. After a merge, see saga_redirects.';
comment on column gistline_api.sagas.language is 'An ISO 639 code, such as de.';
comment on column gistline_api.sagas.title is 'The summary of its most widely reported story. Null until one has any.';
comment on column gistline_api.sagas.score is 'The sum of its stories'' scores.';
comment on column gistline_api.sagas.heat is 'Sorts as score does, at any age, and has an index.';
comment on column gistline_api.sagas.story_count is 'Its stories, with any that still wait for their first summary.';
comment on column gistline_api.sagas.article_count is 'Their articles, reprints included.';
comment on column gistline_api.sagas.first_seen is 'The earliest publication time.';
comment on column gistline_api.sagas.last_seen is 'The latest publication time.';

-- The saga's life is cut into 12 spans. A story counts for less with each wider one in its span, so that a busy day
-- leaves room for the others. Beyond the widest three, none has under a tenth of the reach of the widest.
create view gistline_api.saga_timeline as
select g.id as saga_id, (told.reported_at at time zone 'UTC')::date as date, told.reported_at, turn.headline as text,
    turn.id as story_id
from shown_saga g,
    lateral (
        select * from (
            select *, row_number() over (order by reach desc, id) as place, max(reach) over () as widest,
                row_number() over (partition by span order by reach desc, id) as place_in_span
            from (
                select distinct on (r.headline)
                    s.id, s.first_seen, r.headline, r.headline_articles, s.source_count + ln(s.article_count) as reach,
                    floor(
                        12 * date_part('epoch', s.first_seen - g.first_seen)
                            / (date_part('epoch', g.last_seen - g.first_seen) + 1)
                    ) as span
                from story s join result r on r.story_id = s.id
                where s.saga_id = g.id and r.summary <> '' and not s.routine
                order by r.headline, s.source_count desc, s.id
            ) candidates
        ) ranked
        where place <= 3 or reach >= widest / 10
        order by reach / place_in_span desc, id limit 12
    ) turn,
    -- A headline tells the story as it now stands, so it bears its own date and not that of the story's start.
    lateral (
        select coalesce(min(published_at), turn.first_seen) as reported_at from article
        where key = any(turn.headline_articles)
    ) told;

comment on view gistline_api.saga_timeline is 'At most 12 turning points of each saga. Ask for one saga_id.';
comment on column gistline_api.saga_timeline.saga_id is 'The saga.';
comment on column gistline_api.saga_timeline.date is 'The day of reported_at, in UTC.';
comment on column gistline_api.saga_timeline.reported_at is 'When the headline was first published. Sort by this.';
comment on column gistline_api.saga_timeline.text is 'The story''s headline.';
comment on column gistline_api.saga_timeline.story_id is 'The story.';

create view gistline_api.saga_redirects as
select g.id as old_id, present.id as saga_id, case when present.id is null then s.id end as story_id
from saga g
    join saga heir on heir.id = coalesce(g.merged_into, g.id)
    join story s on s.id = coalesce((select story_id from redirect where old_id = heir.main_story), heir.main_story)
    left join shown_saga present on present.id = s.saga_id
where g.story_count < 2;

comment on view gistline_api.saga_redirects is
    'What became of each saga that was merged, or left with too few stories.';
comment on column gistline_api.saga_redirects.old_id is 'The id of a saga that is no more.';
comment on column gistline_api.saga_redirects.saga_id is 'The saga that took its place, or null.';
comment on column gistline_api.saga_redirects.story_id is 'If no saga did, the story that remains of it.';

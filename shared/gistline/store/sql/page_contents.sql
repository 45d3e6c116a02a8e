-- name: cards
-- The chart covers a day at least. It ends at the moment in view, or with the story if that ended days before.
select s.*, chart.*, tally.*
from (select *, row_number() over () as rank from ({stories}) listed) s,
    lateral (select coalesce(%(at)s::timestamptz, now()) as moment) viewed,
    lateral (
        select case when s.last_seen > moment - interval '48 hours' then moment else s.last_seen end as until
    ) edge,
    lateral (select least(s.first_seen, until - interval '24 hours') as chart_start, until as chart_end) chart,
    lateral (
        with shown as (
            select key, source, least(published_at, moment) as published_at from gistline_api.articles
            where story_id = s.id and (%(at)s::timestamptz is null or published_at <= moment)
        )
        select
            array(
                select source from shown where source is not null
                group by source order by min(published_at), min(key) limit 3
            ) as sources,
            array(
                select count(bar) from generate_series(1, 24) place left join (
                    select least(24, width_bucket(
                        date_part('epoch', published_at),
                        date_part('epoch', chart_start), date_part('epoch', chart_end), 24
                    )) as bar
                    from shown
                ) bars on bar = place
                group by place order by place
            ) as bars
    ) tally
order by s.rank;

-- name: events
select * from gistline_api.events where story_id = %(id)s order by position;

-- name: evidence
select * from gistline_api.evidence where story_id = %(id)s order by position, rank;

-- name: order
select * from gistline_api.event_order where story_id = %(id)s order by earlier, later;

-- name: articles
select * from gistline_api.articles where story_id = %(id)s order by published_at desc, key limit 100;

-- name: related
select * from gistline_api.related_stories where story_id = %(id)s order by similarity desc, related_id limit 12;

-- name: sagas
select * from gistline_api.sagas where id = (select saga_id from gistline_api.stories where id = %(id)s);

-- name: history
select * from gistline_api.summary_history where story_id = %(id)s order by version desc limit 10;

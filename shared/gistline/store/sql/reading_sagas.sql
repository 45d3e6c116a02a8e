-- name: redirect
select saga_id, story_id from gistline_api.saga_redirects where old_id = %(id)s;

-- name: saga
select *, array(select s.id::text from gistline_api.stories s where saga_id = %(id)s order by first_seen, s.id) as stories
from gistline_api.sagas where id = %(id)s;

-- name: timeline
select date, text, story_id::text as story from gistline_api.saga_timeline
where saga_id = %(id)s and reported_at <= coalesce(%(at)s, timestamptz 'infinity') order by reported_at, story_id;

-- name: remnant
select language, summary as title, headline, score, first_seen, last_seen from ({stories}) s;

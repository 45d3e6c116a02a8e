-- name: make
-- A source may have articles in any number of stories.
set local statement_timeout = 0;
select make_edit(%(kind)s, %(editor)s, %(story)s, %(saga)s, %(into)s, %(article)s, %(source)s, %(text)s, %(weight)s::real)

-- name: undo
set local statement_timeout = 0;
select undo_edit(%(id)s, %(editor)s)

-- name: one
select * from edit_log where id = %(id)s

-- name: log
select * from edit_log
where %(story)s::text is null or story = %(story)s or saga is null and "into" = %(story)s
order by id desc limit %(limit)s offset %(offset)s

-- name: doubtful
select id from (select * from gistline_api.trending limit %(top)s) top
where confidence is null or confidence < %(bar)s
order by heat desc, id

-- name: overtaken
select story_id as id, text from overtaken_story
order by (select heat from gistline_api.stories where id = story_id) desc, story_id limit %(top)s

-- name: hidden
select story_id from story_edit where kind = 'hide'

-- name: pins
select array(select key from pinned_article) as articles, array(select id from pinned_story) as stories

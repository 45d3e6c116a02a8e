-- A feed names its items' links and sources itself, so it may correct only the articles that are its own.

alter table article add polled_from text;  -- null if it was published; see `Article.polled_from`

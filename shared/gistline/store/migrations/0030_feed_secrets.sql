-- A feed's password, and any key in its address, are stored encrypted. `url` shows such a key as ***.

alter table feed
    drop login,  -- SQL cannot encrypt it, so a feed with a password must be added again
    add encrypted_url text not null default '',  -- the address with its key, if it has one
    add encrypted_login text,  -- USER:PASSWORD, percent-encoded
    drop constraint feed_url_key,
    add unique (url, encrypted_url);

PRAGMA user_version = 10;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE apps (
    app TEXT PRIMARY KEY
, name TEXT, icon TEXT, drawn_icon TEXT, choices TEXT NOT NULL DEFAULT '{}', registration TEXT, grants TEXT NOT NULL DEFAULT '{}', chosen_icon TEXT, drawn_chosen_icon TEXT) STRICT;
INSERT INTO apps VALUES('paged',NULL,NULL,NULL,'{}','{"app":"paged"}','{"anyCode":false,"code":[],"callbackHost":null,"requestOrigins":[],"templates":{}}',NULL,NULL);
INSERT INTO apps VALUES('inbox.default','Inbox (Default)',NULL,NULL,'{}','{"app":"inbox.default","appName":"Inbox (Default)"}','{"anyCode":false,"code":[],"callbackHost":null,"requestOrigins":[],"templates":{}}',NULL,NULL);
INSERT INTO apps VALUES('cloud.bot','bot',NULL,NULL,'{}','{"app":"cloud.bot","appName":"bot"}','{"anyCode":false,"code":[],"callbackHost":null,"requestOrigins":[],"templates":{}}',NULL,NULL);
INSERT INTO apps VALUES('herald','Herald',NULL,NULL,'{}','{"app":"herald","appName":"Herald"}','{"anyCode":false,"code":[],"callbackHost":null,"requestOrigins":[],"templates":{}}',NULL,NULL);
INSERT INTO apps VALUES('agent.aider',NULL,NULL,NULL,'{}','{"app":"agent.aider"}','{"anyCode":false,"code":[],"callbackHost":null,"requestOrigins":[],"templates":{}}',NULL,NULL);
INSERT INTO apps VALUES('ci',NULL,'history/images/4dc614d6489cb2c0331c47c4a684e691.png','history/images/4dc614d6489cb2c0331c47c4a684e691.png','{"corner":"bottomLeft","sound":"Ping"}','{"app":"ci","icon":"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAAEUlEQVR4AQEGAPn/AAEBAAEBABIABZ17dIcAAAAASUVORK5CYII=","allowCommands":true}','{"anyCode":true,"code":[],"callbackHost":null,"requestOrigins":[],"templates":{"run":{"code":[{"script":{"name":"page","sha256":"9ab8fabc8c72bfa0416414631e26bd71b01f9dfae98dcf4656b1e2d78307876a","input":null}}],"at":"2026-12-31T14:50:25.452Z"}}}','history/images/b4e70751f6db09beb2526d4837130843.png','history/images/b4e70751f6db09beb2526d4837130843.png');
CREATE TABLE manifests (
    app      TEXT PRIMARY KEY,
    document TEXT NOT NULL
) STRICT;
INSERT INTO manifests VALUES('ci','{"app":"ci","appName":"Builds","version":1,"fields":[{"key":"title","type":"text","required":true,"sample":"Nightly failed"},{"key":"done","type":"number","sample":0.7},{"key":"logs","type":"url"}],"actions":[{"id":"rerun","label":"Run again","kind":"callback"},{"id":"open-logs","label":"Open logs","kind":"url","url":"{logs}"},{"id":"clean","label":"Clean","kind":"command","command":"make clean"}],"assets":[]}');
INSERT INTO manifests VALUES('cloud.bot','{"app":"cloud.bot","appName":"bot","version":1,"fields":[{"key":"title","type":"text","required":true,"sample":"Migration finished"},{"key":"body","type":"text","sample":"All 14 tables moved, and the tests pass."},{"key":"status","type":"text","sample":"done"},{"key":"project","type":"text","sample":"storefront"},{"key":"session","type":"text","sample":"7f3a"},{"key":"task","type":"text","sample":"Move orders to the new schema"},{"key":"tool","type":"text","sample":"Bash"},{"key":"duration","type":"text","sample":"4m 12s"},{"key":"link","type":"url","sample":"https://example.com/pull/412"},{"key":"needsInput","type":"bool","sample":false}],"actions":[{"id":"reply","label":"Reply","kind":"reply","placeholder":"Reply to bot…"},{"id":"record","label":"Record","kind":"reply","voice":true},{"id":"open-link","label":"Open link","kind":"url","url":"{link}"}],"assets":[],"defaultTemplate":"agent","family":"cloud"}');
INSERT INTO manifests VALUES('agent.aider','{"app":"agent.aider","appName":"aider","version":1,"fields":[{"key":"title","type":"text","required":true,"sample":"Migration finished"},{"key":"body","type":"text","sample":"All 14 tables moved, and the tests pass."},{"key":"status","type":"text","sample":"done"},{"key":"project","type":"text","sample":"storefront"},{"key":"session","type":"text","sample":"7f3a"},{"key":"task","type":"text","sample":"Move orders to the new schema"},{"key":"tool","type":"text","sample":"Bash"},{"key":"duration","type":"text","sample":"4m 12s"},{"key":"link","type":"url","sample":"https://example.com/pull/412"},{"key":"needsInput","type":"bool","sample":false}],"actions":[{"id":"open","label":"Open","kind":"openApp"},{"id":"reply","label":"Reply","kind":"reply","placeholder":"Reply to aider…"},{"id":"open-link","label":"Open link","kind":"url","url":"{link}"}],"assets":[],"defaultTemplate":"agent","family":"agent"}');
CREATE TABLE templates (
    app      TEXT NOT NULL,
    name     TEXT NOT NULL,
    document TEXT NOT NULL,
    PRIMARY KEY (app, name)
) STRICT;
INSERT INTO templates VALUES('ci','run','{"name":"run","app":"ci","layoutVersion":2,"grid":{"rows":2,"cols":1,"rowSizes":["auto","auto"],"colSizes":["fill"],"gap":8.0,"padding":14.0,"width":300.0},"cells":[{"id":"r0c0","row":0,"col":0,"rowSpan":1,"colSpan":1,"align":"topLeading","padding":0.0,"component":{"type":"text","binding":"{title}"}},{"id":"r1c0","row":1,"col":0,"rowSpan":1,"colSpan":1,"align":"topLeading","padding":0.0,"component":{"type":"image","binding":"{chart}"}}],"collapseEmpty":true,"maxBodyLines":8,"layout":"imageLeft","showSubtitle":true,"showBody":true,"showTimestamp":true,"actionRules":[{"add":{"id":"page","label":"Page","kind":"script","style":"normal","script":"page"}}],"subtitle":"From the template","buttons":[]}');
INSERT INTO templates VALUES('cloud.bot','agent','{"name":"agent","app":"cloud.bot","layoutVersion":2,"grid":{"rows":6,"cols":4,"rowSizes":["auto","auto","auto","auto","auto","auto"],"colSizes":["auto","fill","auto","auto"],"gap":8.0,"padding":12.0,"width":380.0},"cells":[{"id":"icon","row":0,"col":0,"rowSpan":2,"colSpan":1,"align":"topLeading","padding":0.0,"component":{"type":"issuerIcon","size":36.0,"shape":"rounded","cornerRadius":8.0}},{"id":"title","row":0,"col":1,"rowSpan":1,"colSpan":1,"align":"leading","padding":0.0,"component":{"type":"text","binding":"{title}","style":"title","maxLines":3}},{"id":"status","row":0,"col":2,"rowSpan":1,"colSpan":1,"align":"center","padding":0.0,"component":{"type":"badge","binding":"{status}","symbol":"cloud","emptyBehavior":"collapse"}},{"id":"close","row":0,"col":3,"rowSpan":1,"colSpan":1,"align":"trailing","padding":0.0,"component":{"type":"iconButton","symbol":"xmark","action":{"id":"dismiss","label":"Dismiss","kind":"dismiss","style":"cancel"},"size":18.0,"tooltip":"Dismiss"}},{"id":"body","row":1,"col":1,"rowSpan":1,"colSpan":3,"align":"topLeading","padding":0.0,"component":{"type":"text","binding":"{body}","style":"body","maxLines":3,"emptyBehavior":"collapse"}},{"id":"subtitle","row":2,"col":1,"rowSpan":1,"colSpan":3,"align":"topLeading","padding":0.0,"component":{"type":"text","binding":"{subtitle}","style":"subtitle","maxLines":2}},{"id":"image","row":3,"col":1,"rowSpan":1,"colSpan":3,"align":"topLeading","padding":0.0,"component":{"type":"image","binding":"{image}","fit":"cover","cornerRadius":10.0,"aspectRatio":1.7777778}},{"id":"project","row":4,"col":1,"rowSpan":1,"colSpan":2,"align":"leading","padding":0.0,"component":{"type":"text","binding":"{project}","style":"caption","maxLines":1,"emptyBehavior":"collapse"}},{"id":"time","row":4,"col":3,"rowSpan":1,"colSpan":1,"align":"trailing","padding":0.0,"component":{"type":"timestamp","style":"caption","fontSize":10.0}},{"id":"actions","row":5,"col":1,"rowSpan":1,"colSpan":3,"align":"leading","padding":0.0,"component":{"type":"actions","source":"merged","layout":"wrap"}}],"collapseEmpty":true,"maxBodyLines":8,"layout":"imageLeft","showSubtitle":true,"showBody":true,"showTimestamp":true,"buttons":[],"sound":"Glass"}');
INSERT INTO templates VALUES('agent.aider','agent','{"name":"agent","app":"agent.aider","layoutVersion":2,"grid":{"rows":4,"cols":4,"rowSizes":["auto","auto","auto","auto"],"colSizes":["auto","fill","auto","auto"],"gap":8.0,"padding":12.0,"width":380.0},"cells":[{"id":"icon","row":0,"col":0,"rowSpan":2,"colSpan":1,"align":"topLeading","padding":0.0,"component":{"type":"issuerIcon","size":36.0,"shape":"rounded","cornerRadius":8.0}},{"id":"title","row":0,"col":1,"rowSpan":1,"colSpan":1,"align":"leading","padding":0.0,"component":{"type":"text","binding":"{title}","style":"title","maxLines":1}},{"id":"status","row":0,"col":2,"rowSpan":1,"colSpan":1,"align":"center","padding":0.0,"component":{"type":"badge","binding":"{status}","symbol":"bolt.circle","emptyBehavior":"collapse"}},{"id":"close","row":0,"col":3,"rowSpan":1,"colSpan":1,"align":"trailing","padding":0.0,"component":{"type":"iconButton","symbol":"xmark","action":{"id":"dismiss","label":"Dismiss","kind":"dismiss","style":"cancel"},"size":18.0,"tooltip":"Dismiss"}},{"id":"body","row":1,"col":1,"rowSpan":1,"colSpan":3,"align":"topLeading","padding":0.0,"component":{"type":"text","binding":"{body}","style":"body","maxLines":3,"emptyBehavior":"collapse"}},{"id":"project","row":2,"col":1,"rowSpan":1,"colSpan":2,"align":"leading","padding":0.0,"component":{"type":"text","binding":"{project}","style":"caption","maxLines":1,"emptyBehavior":"collapse"}},{"id":"time","row":2,"col":3,"rowSpan":1,"colSpan":1,"align":"trailing","padding":0.0,"component":{"type":"timestamp","style":"caption","fontSize":10.0}},{"id":"actions","row":3,"col":1,"rowSpan":1,"colSpan":3,"align":"leading","padding":0.0,"component":{"type":"actions","source":"merged","layout":"wrap"}}],"collapseEmpty":true,"maxBodyLines":8,"layout":"imageLeft","showSubtitle":true,"showBody":true,"showTimestamp":true,"buttons":[],"sound":"Glass"}');
CREATE TABLE history (
    -- Order of delivery: sending an id again gives it a new one.
    seq          INTEGER PRIMARY KEY,
    app          TEXT NOT NULL,
    id           TEXT NOT NULL,
    -- Order on screen, which sending an id again keeps.
    slot         INTEGER NOT NULL,
    -- Whether this record replaced an earlier one.
    is_resent    INTEGER NOT NULL,
    delivered_at INTEGER NOT NULL,
    notification TEXT NOT NULL,
    fields       TEXT NOT NULL,
    -- Relative to the support folder, so that the folder can be moved.
    image        TEXT,
    drawn_image  TEXT,
    dismissed_at INTEGER,
    ending       TEXT,
    action_used  TEXT,
    action_note  TEXT,
    reply        TEXT,
    replied_at   INTEGER, snoozed_until INTEGER, held TEXT, is_awaited INTEGER NOT NULL DEFAULT 0, is_kept INTEGER
    AS (dismissed_at IS NULL AND (is_awaited OR snoozed_until IS NOT NULL)), follow_up_timer TEXT, follow_up TEXT, from_template TEXT, speech TEXT, speech_audio TEXT, sent_audio TEXT, reply_audio TEXT, reply_transcript TEXT, provenance TEXT,
    -- The id comes first because a wait may name it without its app.
    UNIQUE (id, app)
) STRICT;
INSERT INTO history VALUES(1,'ci','replied',1,0,1798728625463,'{"app":"ci","id":"replied","title":"Why?","buttons":[{"label":"Reply","reply":{}}]}','{"app":"ci","appName":"Builds","deliveredAt":"2026-12-31T14:50:25.463Z","id":"replied","title":"Why?"}',NULL,NULL,1798728625471,'action','reply',NULL,'Because',1798728625471,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO history VALUES(2,'ci','q-1c3d0b900f7742bfb7b5b18f1fa6264b',2,0,1798728625476,'{"app":"ci","id":"q-1c3d0b900f7742bfb7b5b18f1fa6264b","title":"Ship?","metadata":{"status":"question"},"persistent":true}','{"app":"ci","appName":"Builds","deliveredAt":"2026-12-31T14:50:25.476Z","id":"q-1c3d0b900f7742bfb7b5b18f1fa6264b","status":"question","title":"Ship?"}',NULL,NULL,1798728625486,'action','yes',NULL,'Go',1798728625486,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO history VALUES(3,'ci','q-fa9a87204f574993bd16cb8a814af7ab',3,0,1798728625491,'{"app":"ci","id":"q-fa9a87204f574993bd16cb8a814af7ab","title":"Never mind?","metadata":{"status":"question"},"persistent":true}','{"app":"ci","appName":"Builds","deliveredAt":"2026-12-31T14:50:25.491Z","id":"q-fa9a87204f574993bd16cb8a814af7ab","status":"question","title":"Never mind?"}',NULL,NULL,1798728625496,'dismissed',NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO history VALUES(4,'ci','followed',4,0,1798728625501,'{"app":"ci","id":"followed","title":"Disk full","followUp":{"after":5.0,"action":{"label":"Escalate","command":"true"}}}','{"app":"ci","appName":"Builds","deliveredAt":"2026-12-31T14:50:25.501Z","id":"followed","title":"Disk full"}',NULL,NULL,1798728630546,'dismissed',NULL,NULL,NULL,NULL,NULL,NULL,0,'"spent"','{"ranAt":"2026-12-31T14:50:30.502Z","action":"Escalate","actionId":"follow-up","kind":"command","outcome":"ran","unattendedSeconds":5}',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO history VALUES(5,'ci','long',5,0,1798728630528,'{"app":"ci","id":"long","title":"Déploiement","body":"ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ","image":"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAAEUlEQVR4AQEGAPn/AAQEAAQEADYAESK/Gy4AAAAASUVORK5CYII="}','{"app":"ci","appName":"Builds","body":"ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ok ","deliveredAt":"2026-12-31T14:50:30.528Z","id":"long","image":"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAAEUlEQVR4AQEGAPn/AAQEAAQEADYAESK/Gy4AAAAASUVORK5CYII=","title":"Déploiement"}','history/images/25ac854821d255d08afb23611a9134c5.png','history/images/25ac854821d255d08afb23611a9134c5.png',1798728630546,'dismissed',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO history VALUES(6,'ci','heard',6,0,1798728630540,'{"app":"ci","id":"heard","title":"Listen","audio":"data:audio/wav;base64,UklGRigAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQQAAAAAAAAA"}','{"app":"ci","appName":"Builds","deliveredAt":"2026-12-31T14:50:30.540Z","id":"heard","title":"Listen"}',NULL,NULL,1798728630546,'dismissed',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,'{"text":"Listen","durationSeconds":0.0}',NULL,'history/audio/114448ce435018eda5f4a8df39689d79.wav',NULL,NULL,NULL);
INSERT INTO history VALUES(7,'paged','paged',7,0,1798728630596,'{"app":"paged","id":"paged","title":"Down"}','{"app":"paged","deliveredAt":"2026-12-31T14:50:30.596Z","id":"paged","title":"Down"}',NULL,NULL,1798728630622,'dismissed',NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO history VALUES(8,'inbox.default','item-1',8,0,1798728630639,'{"app":"inbox.default","id":"item-1","title":"Pushed","subtitle":"Repo"}','{"app":"inbox.default","appName":"Inbox (Default)","deliveredAt":"2026-12-31T14:50:30.639Z","id":"item-1","subtitle":"Repo","title":"Pushed"}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO history VALUES(9,'herald','q-b8fd32ad96194e6e89d67f4c5bbfe0de',9,0,1798728630737,'{"app":"herald","id":"q-b8fd32ad96194e6e89d67f4c5bbfe0de","title":"Approval needed","subtitle":"Pair this phone?","metadata":{"status":"question"},"persistent":true}','{"app":"herald","appName":"Herald","deliveredAt":"2026-12-31T14:50:30.737Z","id":"q-b8fd32ad96194e6e89d67f4c5bbfe0de","status":"question","subtitle":"Pair this phone?","title":"Approval needed"}',NULL,NULL,1798728630754,'action','Pair',NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO history VALUES(10,'cloud.bot','r_1a2cc94c2050f9f61c480cae',10,0,1798728630794,'{"app":"cloud.bot","id":"r_1a2cc94c2050f9f61c480cae","title":"from-afar","template":"agent","metadata":{},"buttons":[{"label":"Reply","reply":{"placeholder":"Reply to bot…"}},{"label":"Record","reply":{"voice":true}}],"actionIds":["reply","record"],"sound":"Glass"}','{"app":"cloud.bot","appName":"bot","deliveredAt":"2026-12-31T14:50:30.794Z","id":"r_1a2cc94c2050f9f61c480cae","project":"Cloud · bot","sound":"Glass","title":"from-afar"}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,'["sound"]',NULL,NULL,NULL,NULL,NULL,'{"relay":{"takesVoice":true,"choices":[]}}');
INSERT INTO history VALUES(11,'agent.aider','status-7f3a',11,0,1798728630799,'{"app":"agent.aider","id":"status-7f3a","title":"aider finished","body":"Green","template":"agent","metadata":{"status":"done"},"group":"7f3a","buttons":[],"actionIds":[]}','{"app":"agent.aider","appName":"aider","body":"Green","deliveredAt":"2026-12-31T14:50:30.799Z","group":"7f3a","id":"status-7f3a","project":"shop","status":"done","title":"aider finished"}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,'["sound"]',NULL,NULL,NULL,NULL,NULL,'{"session":"7f3a","hook":{}}');
INSERT INTO history VALUES(12,'ci','q-071d319fb5bb46a4b1811abb1f32b89e',12,0,1798728630808,'{"app":"ci","id":"q-071d319fb5bb46a4b1811abb1f32b89e","title":"Still there?","metadata":{"status":"question"},"persistent":true}','{"app":"ci","appName":"Builds","deliveredAt":"2026-12-31T14:50:30.808Z","id":"q-071d319fb5bb46a4b1811abb1f32b89e","status":"question","title":"Still there?"}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO history VALUES(13,'ci','drawn',13,0,1798728630824,'{"app":"ci","id":"drawn","title":"Chart","subtitle":"From the template","template":"run","metadata":{"chart":"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAAEUlEQVR4AQEGAPn/AAUFAAUFAEIAFVvH8XMAAAAASUVORK5CYII="}}','{"app":"ci","appName":"Builds","chart":"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAAEUlEQVR4AQEGAPn/AAUFAAUFAEIAFVvH8XMAAAAASUVORK5CYII=","deliveredAt":"2026-12-31T14:50:30.824Z","id":"drawn","subtitle":"From the template","title":"Chart"}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,'["subtitle"]',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO history VALUES(14,'ci','snoozed',14,0,1798728630829,'{"app":"ci","id":"snoozed","title":"Later"}','{"app":"ci","appName":"Builds","deliveredAt":"2026-12-31T14:50:30.829Z","id":"snoozed","title":"Later"}',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,1798764630835,NULL,0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE replies (
    seq        INTEGER PRIMARY KEY,
    app        TEXT NOT NULL,
    id         TEXT NOT NULL,
    title      TEXT NOT NULL,
    text       TEXT NOT NULL,
    replied_at INTEGER NOT NULL,
    UNIQUE (id, app)
) STRICT;
INSERT INTO replies VALUES(1,'ci','replied','Why?','Because',1798728625471);
CREATE TABLE questions (
    seq       INTEGER PRIMARY KEY,
    id        TEXT NOT NULL UNIQUE,
    app       TEXT NOT NULL,
    state     TEXT NOT NULL,
    retry_key TEXT,
    document  TEXT NOT NULL
, token TEXT) STRICT;
INSERT INTO questions VALUES(1,'q-1c3d0b900f7742bfb7b5b18f1fa6264b','ci','answered',NULL,'{"id":"q-1c3d0b900f7742bfb7b5b18f1fa6264b","app":"ci","kind":"question","title":"Ship?","choices":["yes","no"],"multiple":false,"allowText":true,"state":"answered","askedAt":"2026-12-31T14:50:25.476Z","answer":{"choices":["yes"],"text":"Go","via":"dashboard","at":"2026-12-31T14:50:25.486Z"}}',NULL);
INSERT INTO questions VALUES(2,'q-fa9a87204f574993bd16cb8a814af7ab','ci','withdrawn',NULL,'{"id":"q-fa9a87204f574993bd16cb8a814af7ab","app":"ci","kind":"question","title":"Never mind?","choices":["yes","no"],"multiple":false,"allowText":true,"state":"withdrawn","askedAt":"2026-12-31T14:50:25.491Z"}',NULL);
INSERT INTO questions VALUES(3,'q-b8fd32ad96194e6e89d67f4c5bbfe0de','herald','answered',NULL,'{"id":"q-b8fd32ad96194e6e89d67f4c5bbfe0de","app":"herald","kind":"approval","title":"Pair this phone?","choices":[],"multiple":false,"allowText":false,"state":"answered","askedAt":"2026-12-31T14:50:30.737Z","expiresAt":"2026-12-31T15:00:30.737Z","answer":{"choices":["Pair"],"via":"dashboard","at":"2026-12-31T14:50:30.754Z"}}',NULL);
INSERT INTO questions VALUES(4,'q-071d319fb5bb46a4b1811abb1f32b89e','ci','pending','k','{"id":"q-071d319fb5bb46a4b1811abb1f32b89e","app":"ci","kind":"question","title":"Still there?","choices":[],"multiple":false,"allowText":true,"state":"pending","askedAt":"2026-12-31T14:50:30.808Z"}',NULL);
CREATE TABLE events (
    seq      INTEGER PRIMARY KEY,
    app      TEXT NOT NULL,
    kind     TEXT NOT NULL,
    document TEXT NOT NULL
) STRICT;
INSERT INTO events VALUES(1,'ci','settings','{"type":"settings","app":"ci","id":"app","at":"2026-12-31T14:50:25.426Z"}');
INSERT INTO events VALUES(2,'ci','settings','{"type":"settings","app":"ci","id":"app","at":"2026-12-31T14:50:25.449Z"}');
INSERT INTO events VALUES(3,'ci','settings','{"type":"settings","app":"ci","id":"app","at":"2026-12-31T14:50:25.452Z"}');
INSERT INTO events VALUES(4,'ci','settings','{"type":"settings","app":"ci","id":"app","at":"2026-12-31T14:50:25.458Z"}');
INSERT INTO events VALUES(5,'ci','delivered','{"type":"delivered","app":"ci","id":"replied","at":"2026-12-31T14:50:25.463Z","title":"Why?"}');
INSERT INTO events VALUES(6,'ci','replied','{"type":"replied","app":"ci","id":"replied","at":"2026-12-31T14:50:25.471Z","text":"Because"}');
INSERT INTO events VALUES(7,'ci','closed','{"type":"closed","app":"ci","id":"replied","at":"2026-12-31T14:50:25.471Z","ended":"action","actionUsed":"reply"}');
INSERT INTO events VALUES(8,'ci','delivered','{"type":"delivered","app":"ci","id":"q-1c3d0b900f7742bfb7b5b18f1fa6264b","at":"2026-12-31T14:50:25.476Z","title":"Ship?"}');
INSERT INTO events VALUES(9,'ci','question','{"type":"question","app":"ci","id":"q-1c3d0b900f7742bfb7b5b18f1fa6264b","at":"2026-12-31T14:50:25.476Z","question":{"id":"q-1c3d0b900f7742bfb7b5b18f1fa6264b","app":"ci","kind":"question","title":"Ship?","choices":["yes","no"],"multiple":false,"allowText":true,"state":"pending","askedAt":"2026-12-31T14:50:25.476Z"}}');
INSERT INTO events VALUES(10,'ci','replied','{"type":"replied","app":"ci","id":"q-1c3d0b900f7742bfb7b5b18f1fa6264b","at":"2026-12-31T14:50:25.486Z","text":"Go"}');
INSERT INTO events VALUES(11,'ci','question','{"type":"question","app":"ci","id":"q-1c3d0b900f7742bfb7b5b18f1fa6264b","at":"2026-12-31T14:50:25.486Z","question":{"id":"q-1c3d0b900f7742bfb7b5b18f1fa6264b","app":"ci","kind":"question","title":"Ship?","choices":["yes","no"],"multiple":false,"allowText":true,"state":"answered","askedAt":"2026-12-31T14:50:25.476Z","answer":{"choices":["yes"],"text":"Go","via":"dashboard","at":"2026-12-31T14:50:25.486Z"}}}');
INSERT INTO events VALUES(12,'ci','closed','{"type":"closed","app":"ci","id":"q-1c3d0b900f7742bfb7b5b18f1fa6264b","at":"2026-12-31T14:50:25.486Z","ended":"action","actionUsed":"yes"}');
INSERT INTO events VALUES(13,'ci','delivered','{"type":"delivered","app":"ci","id":"q-fa9a87204f574993bd16cb8a814af7ab","at":"2026-12-31T14:50:25.491Z","title":"Never mind?"}');
INSERT INTO events VALUES(14,'ci','question','{"type":"question","app":"ci","id":"q-fa9a87204f574993bd16cb8a814af7ab","at":"2026-12-31T14:50:25.491Z","question":{"id":"q-fa9a87204f574993bd16cb8a814af7ab","app":"ci","kind":"question","title":"Never mind?","choices":["yes","no"],"multiple":false,"allowText":true,"state":"pending","askedAt":"2026-12-31T14:50:25.491Z"}}');
INSERT INTO events VALUES(15,'ci','question','{"type":"question","app":"ci","id":"q-fa9a87204f574993bd16cb8a814af7ab","at":"2026-12-31T14:50:25.496Z","question":{"id":"q-fa9a87204f574993bd16cb8a814af7ab","app":"ci","kind":"question","title":"Never mind?","choices":["yes","no"],"multiple":false,"allowText":true,"state":"withdrawn","askedAt":"2026-12-31T14:50:25.491Z"}}');
INSERT INTO events VALUES(16,'ci','closed','{"type":"closed","app":"ci","id":"q-fa9a87204f574993bd16cb8a814af7ab","at":"2026-12-31T14:50:25.496Z","ended":"dismissed"}');
INSERT INTO events VALUES(17,'ci','delivered','{"type":"delivered","app":"ci","id":"followed","at":"2026-12-31T14:50:25.501Z","title":"Disk full"}');
INSERT INTO events VALUES(18,'ci','delivered','{"type":"delivered","app":"ci","id":"long","at":"2026-12-31T14:50:30.528Z","title":"Déploiement"}');
INSERT INTO events VALUES(19,'ci','delivered','{"type":"delivered","app":"ci","id":"heard","at":"2026-12-31T14:50:30.540Z","title":"Listen"}');
INSERT INTO events VALUES(20,'ci','closed','{"type":"closed","app":"ci","id":"followed","at":"2026-12-31T14:50:30.546Z","ended":"dismissed"}');
INSERT INTO events VALUES(21,'ci','closed','{"type":"closed","app":"ci","id":"long","at":"2026-12-31T14:50:30.546Z","ended":"dismissed"}');
INSERT INTO events VALUES(22,'ci','closed','{"type":"closed","app":"ci","id":"heard","at":"2026-12-31T14:50:30.546Z","ended":"dismissed"}');
INSERT INTO events VALUES(23,'herald','settings','{"type":"settings","app":"herald","id":"forwarding","at":"2026-12-31T14:50:30.588Z"}');
INSERT INTO events VALUES(24,'paged','delivered','{"type":"delivered","app":"paged","id":"paged","at":"2026-12-31T14:50:30.596Z","title":"Down"}');
INSERT INTO events VALUES(25,'paged','closed','{"type":"closed","app":"paged","id":"paged","at":"2026-12-31T14:50:30.622Z","ended":"dismissed"}');
INSERT INTO events VALUES(26,'inbox.default','settings','{"type":"settings","app":"inbox.default","id":"app","at":"2026-12-31T14:50:30.638Z"}');
INSERT INTO events VALUES(27,'inbox.default','delivered','{"type":"delivered","app":"inbox.default","id":"item-1","at":"2026-12-31T14:50:30.639Z","title":"Pushed"}');
INSERT INTO events VALUES(28,'herald','delivered','{"type":"delivered","app":"herald","id":"q-b8fd32ad96194e6e89d67f4c5bbfe0de","at":"2026-12-31T14:50:30.737Z","title":"Approval needed"}');
INSERT INTO events VALUES(29,'herald','question','{"type":"question","app":"herald","id":"q-b8fd32ad96194e6e89d67f4c5bbfe0de","at":"2026-12-31T14:50:30.737Z","question":{"id":"q-b8fd32ad96194e6e89d67f4c5bbfe0de","app":"herald","kind":"approval","title":"Pair this phone?","choices":[],"multiple":false,"allowText":false,"state":"pending","askedAt":"2026-12-31T14:50:30.737Z","expiresAt":"2026-12-31T15:00:30.737Z"}}');
INSERT INTO events VALUES(30,'herald','question','{"type":"question","app":"herald","id":"q-b8fd32ad96194e6e89d67f4c5bbfe0de","at":"2026-12-31T14:50:30.754Z","question":{"id":"q-b8fd32ad96194e6e89d67f4c5bbfe0de","app":"herald","kind":"approval","title":"Pair this phone?","choices":[],"multiple":false,"allowText":false,"state":"answered","askedAt":"2026-12-31T14:50:30.737Z","expiresAt":"2026-12-31T15:00:30.737Z","answer":{"choices":["Pair"],"via":"dashboard","at":"2026-12-31T14:50:30.754Z"}}}');
INSERT INTO events VALUES(31,'herald','closed','{"type":"closed","app":"herald","id":"q-b8fd32ad96194e6e89d67f4c5bbfe0de","at":"2026-12-31T14:50:30.754Z","ended":"action","actionUsed":"Pair"}');
INSERT INTO events VALUES(32,'herald','settings','{"type":"settings","app":"herald","id":"forwarding","at":"2026-12-31T14:50:30.757Z"}');
INSERT INTO events VALUES(33,'cloud.bot','delivered','{"type":"delivered","app":"cloud.bot","id":"r_1a2cc94c2050f9f61c480cae","at":"2026-12-31T14:50:30.794Z","title":"from-afar"}');
INSERT INTO events VALUES(34,'agent.aider','session','{"type":"session","app":"agent.aider","id":"7f3a","at":"2026-12-31T14:50:30.799Z","session":{"id":"7f3a","app":"agent.aider","agent":"aider","state":"done","since":"2026-12-31T14:50:30.799Z","project":"shop","cwd":"/src/shop","canOpen":false}}');
INSERT INTO events VALUES(35,'agent.aider','delivered','{"type":"delivered","app":"agent.aider","id":"status-7f3a","at":"2026-12-31T14:50:30.799Z","title":"aider finished"}');
INSERT INTO events VALUES(36,'ci','delivered','{"type":"delivered","app":"ci","id":"q-071d319fb5bb46a4b1811abb1f32b89e","at":"2026-12-31T14:50:30.808Z","title":"Still there?"}');
INSERT INTO events VALUES(37,'ci','question','{"type":"question","app":"ci","id":"q-071d319fb5bb46a4b1811abb1f32b89e","at":"2026-12-31T14:50:30.808Z","question":{"id":"q-071d319fb5bb46a4b1811abb1f32b89e","app":"ci","kind":"question","title":"Still there?","choices":[],"multiple":false,"allowText":true,"state":"pending","askedAt":"2026-12-31T14:50:30.808Z"}}');
INSERT INTO events VALUES(38,'ci','delivered','{"type":"delivered","app":"ci","id":"drawn","at":"2026-12-31T14:50:30.824Z","title":"Chart"}');
INSERT INTO events VALUES(39,'ci','delivered','{"type":"delivered","app":"ci","id":"snoozed","at":"2026-12-31T14:50:30.829Z","title":"Later"}');
INSERT INTO events VALUES(40,'herald','settings','{"type":"settings","app":"herald","id":"global","at":"2026-12-31T14:50:30.841Z"}');
INSERT INTO events VALUES(41,'ci','settings','{"type":"settings","app":"ci","id":"app","at":"2026-12-31T14:50:30.881Z"}');
INSERT INTO events VALUES(42,'herald','settings','{"type":"settings","app":"herald","id":"quiet-hours","at":"2026-12-31T14:50:30.886Z"}');
INSERT INTO events VALUES(43,'herald','settings','{"type":"settings","app":"herald","id":"presence","at":"2026-12-31T14:50:30.891Z"}');
CREATE TABLE settings (
    key      TEXT PRIMARY KEY,
    document TEXT NOT NULL
) STRICT;
INSERT INTO settings VALUES('forwarding','{"inForce":[{"rule":{"what":"all","when":"always","to":"pager","apps":["paged"]},"since":"2026-12-31T14:50:30.588Z"},{"rule":{"what":"questions","when":"away","to":"phone"},"since":"2026-12-31T14:50:30.757Z"}],"proposed":null}');
INSERT INTO settings VALUES('lastSeen','"2026-12-31T14:50:25.387Z"');
INSERT INTO settings VALUES('relay','{"url":"http://relay.invalid","customDomain":null,"pairing":{"deviceId":"daece93f770cf28253f3c273427124edfb823aeeee6921b2","spentCode":"58Y4-SP9R","token":"2a83cf4f0f933657d1374833127f7a9f67a6523e3d9523dea12c899252268bee546cea2bdadee15a6aae662f44086605102c9534113197594ae0153a54331d2d1df2230438b9c20a99743f805a4eea84c94b1a33133fea69f07828e950ef3118a52b0436f33c8e765f15e7fe0ed2e2dba988e3fc6a2fcab969fc27cee4f41fedf52662c8d658c122caf650e165842596ce"},"phones":[{"id":"26853380","name":"Pixel","publicKey":"0452933ae03932008e54ccebbd014620f759067bc9dadee98e97322e8d1470c2a9a6cbb9dd8f0de0c7eb9d41d120198244c38e0908503259530a06a0c3d0a3d349","pairedAt":"2026-12-31T14:50:30.756Z"}],"pairingSecret":"a6d698ea85ef66f48f74afc94ef75d18f1588c8d1c028b2ff884fd4bd4313d78e82068885e4b21cf2cbb1ee6ce62d7f54438e4ae4945af5cf5413dda","operatorToken":null,"deviceName":"desk","suffix":"ca87","pingSeconds":null,"server":{},"inert":{},"deployedAt":"2026-12-31T14:50:30.683Z","deployedVersion":"0.1.0"}');
INSERT INTO settings VALUES('historyCapPerApp','500');
INSERT INTO settings VALUES('stacking','"byApp"');
INSERT INTO settings VALUES('quietHours','{"windows":[{"id":"window-1","days":["sat"],"start":"03:00","end":"04:00","speech":false,"sounds":true,"banners":false,"speakSummary":false}],"adHoc":null,"resumed":[]}');
INSERT INTO settings VALUES('away','true');
CREATE TABLE history_counts (
    app     TEXT PRIMARY KEY,
    records INTEGER NOT NULL
, unread INTEGER NOT NULL DEFAULT 0) STRICT, WITHOUT ROWID;
INSERT INTO history_counts VALUES('agent.aider',1,1);
INSERT INTO history_counts VALUES('ci',9,3);
INSERT INTO history_counts VALUES('cloud.bot',1,1);
INSERT INTO history_counts VALUES('herald',1,0);
INSERT INTO history_counts VALUES('inbox.default',1,1);
INSERT INTO history_counts VALUES('paged',1,0);
PRAGMA writable_schema=ON;
INSERT INTO sqlite_schema(type,name,tbl_name,rootpage,sql)VALUES('table','search','search',0,'CREATE VIRTUAL TABLE search USING fts5 (
    tokens, tokenize = ''ascii'', detail = none, content = '''', contentless_delete = 1
)');
CREATE TABLE IF NOT EXISTS 'search_data'(id INTEGER PRIMARY KEY, block BLOB);
INSERT INTO search_data VALUES(1,X'058557');
INSERT INTO search_data VALUES(10,X'00000001ff00000101010100010101010101000005');
INSERT INTO search_data VALUES(137438953473,X'000000fd0330336601010101043634336603030436353730050403393733040205353664363505040365373405030437303663050401320304033636350302053637353663040205383639373002030437393366010205393635366405040365363403030437303366020403333662040201620401020163040302366304040366363905020564363536650504033936650302056536343366030403353736030302373405020566363936350504016205010437303366020304366336660502013203020533363836390204016204020134050205353663366304020536363537320302053736383739010203393366010105783633363901010101010407070706080607040608080708060706050405060806080605080407070408040408080806');
CREATE TABLE IF NOT EXISTS 'search_idx'(segid, term, pgno, PRIMARY KEY(segid, term)) WITHOUT ROWID;
INSERT INTO search_idx VALUES(1,X'',2);
CREATE TABLE IF NOT EXISTS 'search_docsize'(id INTEGER PRIMARY KEY, sz BLOB, origin INTEGER);
INSERT INTO search_docsize VALUES(1,X'05',1);
INSERT INTO search_docsize VALUES(2,X'06',1);
INSERT INTO search_docsize VALUES(3,X'0b',1);
INSERT INTO search_docsize VALUES(4,X'09',1);
INSERT INTO search_docsize VALUES(5,X'8538',1);
CREATE TABLE IF NOT EXISTS 'search_config'(k PRIMARY KEY, v) WITHOUT ROWID;
INSERT INTO search_config VALUES('deletemerge',50);
INSERT INTO search_config VALUES('version',4);
CREATE TABLE search_progress (indexed_through INTEGER NOT NULL) STRICT;
INSERT INTO search_progress VALUES(5);
CREATE TABLE media (
    app         TEXT NOT NULL,
    id          TEXT NOT NULL,
    source      TEXT NOT NULL,
    image       TEXT,
    drawn_image TEXT,
    failure     TEXT
) STRICT;
INSERT INTO media VALUES('ci','drawn','{"picture":"data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAAEUlEQVR4AQEGAPn/AAUFAAUFAEIAFVvH8XMAAAAASUVORK5CYII="}','history/images/af7881fab49f0cb5b1ca48bc56a2ffb9.png','history/images/af7881fab49f0cb5b1ca48bc56a2ffb9.png',NULL);
CREATE TABLE browsers (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    digest       BLOB NOT NULL,
    name         TEXT NOT NULL,
    signed_in_at INTEGER NOT NULL
) STRICT;
INSERT INTO browsers VALUES(1,X'd165d28b7fe1105e05f508e2016ea675dfece48b34c7452734e6d5105d7be0f3','A test',1798728625414);
INSERT INTO browsers VALUES(2,X'b249618382669f40e5d7a39863bd23ad0f22a1d17f4196afd526b6454cf03fb8','A test',1798728625419);
INSERT INTO browsers VALUES(3,X'd93a722e38c621c32cd2ede4e408b75c3e4c65ce13662e2f4a6108f734907747','A test',1798728630561);
INSERT INTO browsers VALUES(4,X'a49d8943eea80b8c08b59510024c67c96fb0a33306d62c08f4a121cae6b3c046','A test',1798728630717);
INSERT INTO browsers VALUES(5,X'8f8b6bbb8618b7fb2aa8518192fb85bd8d4c4fdd038527adb4533fcb053962f0','A test',1798728630742);
INSERT INTO browsers VALUES(6,X'6eaa7f65daf7d1050859af2f41a2ee2d0650b7ad20c56fabe24c76cddfe8e59e','A test',1798728630905);
CREATE TABLE history_quarters (
    quarter INTEGER NOT NULL,
    app     TEXT NOT NULL,
    records INTEGER NOT NULL,
    PRIMARY KEY (quarter, app)
) STRICT, WITHOUT ROWID;
INSERT INTO history_quarters VALUES(1998587,'agent.aider',1);
INSERT INTO history_quarters VALUES(1998587,'ci',9);
INSERT INTO history_quarters VALUES(1998587,'cloud.bot',1);
INSERT INTO history_quarters VALUES(1998587,'herald',1);
INSERT INTO history_quarters VALUES(1998587,'inbox.default',1);
INSERT INTO history_quarters VALUES(1998587,'paged',1);
CREATE TABLE workspaces (
    id         TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
INSERT INTO workspaces VALUES('default','Default',1798728625000);
INSERT INTO workspaces VALUES('lab','Lab',1798728630551);
CREATE TABLE tools (
    workspace TEXT NOT NULL,
    name      TEXT NOT NULL,
    document  TEXT NOT NULL,
    PRIMARY KEY (workspace, name)
) STRICT;
INSERT INTO tools VALUES('default','pager','{"workspace":"default","name":"pager","state":"enabled","revision":1,"edition":{"definition":{"label":"pager","description":"Post an alert to the person''s own service.","kind":"webhook","method":"POST","url":"{{url}}","headers":[],"bodyType":"json","body":"{\"title\":\"{{title}}\",\"message\":\"{{message}}\",\"severity\":\"{{severity}}\",\"link\":\"{{link}}\",\"source\":\"herald\",\"sentAt\":\"{{sent_at}}\"}","params":[{"name":"message","type":"string","description":"What happened.","required":true},{"name":"title","type":"string","description":"A few words that sum it up.","required":false},{"name":"severity","type":"string","description":"How much it matters.","required":false,"enum":["info","warning","error","critical"],"default":"info"},{"name":"link","type":"string","description":"An https address with more.","required":false}],"timeoutSeconds":30,"callsPerMinute":60,"confirm":false,"allowPrivate":true},"origin":"http://127.0.0.1:37031","secrets":{"signing_secret":null,"url":{"nonce":"d1f2687c267950e2c2223dac","ciphertext":"4ce129332e2a2a9c76ae4cdce8e9e8cbde6016b5d37115784e10c49de761873f1c348f82be4c","at":"2026-12-31T14:50:30.568Z","byPerson":true}}},"proposal":null,"beforeEdits":null,"batch":null,"createdAt":"2026-12-31T14:50:30.568Z","updatedAt":"2026-12-31T14:50:30.568Z"}');
INSERT INTO tools VALUES('default','draft','{"workspace":"default","name":"draft","state":"draft","revision":1,"edition":{"definition":{"label":"draft","description":"Does a thing.","kind":"http","method":"POST","url":"https://api.example.com/","headers":[{"name":"X-Key","value":"{{key}}"}],"bodyType":"json","params":[],"timeoutSeconds":30,"callsPerMinute":60,"confirm":false,"allowPrivate":true},"origin":"https://api.example.com","secrets":{"key":{"nonce":"9821a9274bd2952b9281e43b","ciphertext":"4d08e9ffdcd5dc897c8cb3dd2137b984e5d4339d181b12","at":"2026-12-31T14:50:30.579Z","byPerson":false}}},"proposal":null,"beforeEdits":null,"batch":null,"createdAt":"2026-12-31T14:50:30.579Z","updatedAt":"2026-12-31T14:50:30.579Z"}');
CREATE TABLE gateway_keys (
    workspace    TEXT NOT NULL,
    id           TEXT NOT NULL,
    last_used_at INTEGER,
    document     TEXT NOT NULL,
    PRIMARY KEY (workspace, id)
) STRICT;
INSERT INTO gateway_keys VALUES('default','66a14645',NULL,'{"view":{"id":"66a14645","workspace":"default","name":"Editor","createdAt":"2026-12-31T14:50:30.647Z"},"digest":"12fa5cb00f055585c974a445e308b3851683576579bb6ed5c907af66e504c9c4"}');
CREATE TABLE webhooks (
    workspace        TEXT NOT NULL,
    id               TEXT NOT NULL,
    rejected         INTEGER NOT NULL DEFAULT 0,
    last_received_at INTEGER,
    document         TEXT NOT NULL,
    PRIMARY KEY (workspace, id)
) STRICT;
INSERT INTO webhooks VALUES('default','89a2168e',0,1798728630634,'{"view":{"id":"89a2168e","workspace":"default","name":"Repo","verify":"github","notify":true,"enabled":true,"createdAt":"2026-12-31T14:50:30.627Z","rejected":0},"digest":"b079ae528bda12604f5b2d6db3a75bf8e37a59836182bacf0fe06ba38482b98a","secret":{"nonce":"49b0e805b23aa80c0d6df75f","ciphertext":"1451f66b1750ab537eb1a3a519065acf4a07f72e0b07","at":"2026-12-31T14:50:30.627Z","byPerson":false},"weakening":null}');
CREATE TABLE tool_totals (
    workspace      TEXT NOT NULL,
    tool           TEXT NOT NULL,
    calls          INTEGER NOT NULL,
    failures       INTEGER NOT NULL,
    last_called_at INTEGER NOT NULL,
    PRIMARY KEY (workspace, tool)
) STRICT, WITHOUT ROWID;
INSERT INTO tool_totals VALUES('default','pager',1,0,1798728630606);
CREATE TABLE tool_days (
    workspace TEXT NOT NULL,
    day       TEXT NOT NULL,
    tool      TEXT NOT NULL,
    calls     INTEGER NOT NULL,
    failures  INTEGER NOT NULL,
    PRIMARY KEY (workspace, day, tool)
) STRICT, WITHOUT ROWID;
INSERT INTO tool_days VALUES('default','2026-12-31','pager',1,0);
CREATE TABLE audit (
    workspace TEXT NOT NULL,
    id        INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    tool      TEXT,
    outcome   TEXT,
    document  TEXT NOT NULL,
    PRIMARY KEY (workspace, id)
) STRICT;
INSERT INTO audit VALUES('default',1,1798728630568,'pager',NULL,'{"at":"2026-12-31T14:50:30.568Z","workspace":"default","event":"create","actor":{"kind":"person"},"id":0,"tool":"pager","revision":1}');
INSERT INTO audit VALUES('default',2,1798728630568,'pager',NULL,'{"at":"2026-12-31T14:50:30.568Z","workspace":"default","event":"enable","actor":{"kind":"person"},"id":0,"tool":"pager","revision":1}');
INSERT INTO audit VALUES('default',3,1798728630579,'draft',NULL,'{"at":"2026-12-31T14:50:30.579Z","workspace":"default","event":"create","actor":{"kind":"api"},"id":0,"tool":"draft","revision":1}');
INSERT INTO audit VALUES('default',4,1798728630606,'pager','ok','{"at":"2026-12-31T14:50:30.606Z","workspace":"default","event":"call","actor":{"kind":"forwarding"},"id":0,"tool":"pager","revision":1,"test":false,"args":{"message":"Down","severity":"info","title":"paged"},"method":"POST","origin":"http://127.0.0.1:37031","outcome":"ok","status":200,"attempts":1,"durationMs":2,"responseBytes":2}');
INSERT INTO audit VALUES('default',5,1798728630627,NULL,NULL,'{"at":"2026-12-31T14:50:30.627Z","workspace":"default","event":"webhook","actor":{"kind":"api"},"id":0,"detail":"Created \"Repo\" (89a2168e)."}');
INSERT INTO audit VALUES('default',6,1798728630647,NULL,NULL,'{"at":"2026-12-31T14:50:30.647Z","workspace":"default","event":"key","actor":{"kind":"api"},"id":0,"detail":"Minted \"Editor\" (66a14645)."}');
CREATE TABLE inbox (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    workspace   TEXT NOT NULL,
    webhook     TEXT NOT NULL,
    received_at INTEGER NOT NULL,
    is_read     INTEGER NOT NULL DEFAULT 0,
    delivery_id TEXT,
    body_digest TEXT,
    document    TEXT NOT NULL
) STRICT;
INSERT INTO inbox VALUES(1,'default','89a2168e',1798728630634,0,'Pushed','4504b7f4e6099b58cb42c47a9e6cb781ece641251390ad25ab81e2c58a5e07c4','{"workspace":"default","webhook":"89a2168e","receivedAt":"2026-12-31T14:50:30.634Z","title":"Pushed","body":{"title":"Pushed"},"verified":true,"id":0,"deliveryId":"Pushed","read":false}');
CREATE TABLE sessions (
    id       TEXT PRIMARY KEY,
    document TEXT NOT NULL
) STRICT;
INSERT INTO sessions VALUES('7f3a','{"id":"7f3a","app":"agent.aider","state":"done","since":"2026-12-31T14:50:30.799Z","token":null,"client":"aider","project":"shop","cwd":"/src/shop","host":null,"terminal":null,"process":null,"hookId":"7f3a","turn":{"beganAt":null,"prompts":[],"lastWords":null,"isPaused":false,"endedAs":null},"held":null}');
CREATE TABLE sender_tokens (
    seq        INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT NOT NULL UNIQUE,
    -- SHA-256 of the token, which is itself kept nowhere.
    digest     BLOB NOT NULL UNIQUE,
    app        TEXT NOT NULL,
    name       TEXT,
    created_at INTEGER NOT NULL
) STRICT;
INSERT INTO sender_tokens VALUES(1,'t-9f12d5e5',X'3c0212c9fff4f556e42df468586fbd1ed150bbebb9135cad4944ad1f024c055b','far','Build box',1798728630897);
CREATE TABLE relay_items (
    seq          INTEGER PRIMARY KEY,
    id           TEXT NOT NULL UNIQUE,
    key_name     TEXT NOT NULL,
    title        TEXT NOT NULL,
    received_at  INTEGER NOT NULL,
    is_duplicate INTEGER NOT NULL DEFAULT 0,
    -- It came under an earlier pairing, so no relay is to hear of it any more.
    is_orphaned  INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO relay_items VALUES(1,'r_1a2cc94c2050f9f61c480cae','bot','from-afar',1798728630794,0,0);
CREATE TABLE relay_receipts (
    seq        INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT NOT NULL,
    kind       TEXT NOT NULL,
    -- A reply's is emptied once it is sent.
    document   TEXT,
    created_at INTEGER NOT NULL,
    is_sent    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (id, kind)
) STRICT;
INSERT INTO relay_receipts VALUES(1,'r_1a2cc94c2050f9f61c480cae','displayed','{"id":"r_1a2cc94c2050f9f61c480cae","kind":"displayed"}',1798728630800,1);
CREATE TABLE forwards (
    seq          INTEGER PRIMARY KEY AUTOINCREMENT,
    -- What the relay and the phone call it.
    item         TEXT NOT NULL UNIQUE,
    app          TEXT NOT NULL,
    id           TEXT NOT NULL,
    destination  TEXT NOT NULL,
    forwarded_at INTEGER NOT NULL,
    awaits       INTEGER NOT NULL,
    -- Dropped once it is settled and there is nothing more to send.
    content      TEXT,
    -- waiting, sent, skipped or failed.
    state        TEXT NOT NULL DEFAULT 'waiting',
    error        TEXT,
    -- Whether the destination may have it. It is set before anything is sent.
    has_left     INTEGER NOT NULL DEFAULT 0,
    -- Whether the destination is owed a request: for the notification, or for its settling.
    is_owed      INTEGER NOT NULL DEFAULT 1,
    -- Absent while its banner is live.
    settled      TEXT,
    -- The relay's id for the phone's answer that settled it.
    answer       TEXT
) STRICT;
INSERT INTO forwards VALUES(1,'f_985474f88a3976a19b67428f','paged','paged','pager',1798728630596,0,NULL,'sent',NULL,1,0,'{"how":"dismissed","at":"2026-12-31T14:50:30.622Z"}',NULL);
INSERT INTO forwards VALUES(2,'f_e6ae80331302067a99dc04bc','ci','q-071d319fb5bb46a4b1811abb1f32b89e','phone',1798728630808,1,'{"id":"q-071d319fb5bb46a4b1811abb1f32b89e","sender":"Builds","title":"Still there?","at":"2026-12-31T14:50:30.808Z","isWaiting":true,"asks":{"kind":"question","choices":[],"multiple":false,"allowText":true}}','sent',NULL,1,0,NULL,NULL);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('browsers',6);
INSERT INTO sqlite_sequence VALUES('forwards',2);
INSERT INTO sqlite_sequence VALUES('inbox',1);
INSERT INTO sqlite_sequence VALUES('relay_receipts',1);
INSERT INTO sqlite_sequence VALUES('sender_tokens',1);
CREATE INDEX history_by_app ON history (app, seq);
CREATE INDEX history_unread ON history (seq) WHERE dismissed_at IS NULL;
CREATE INDEX history_evictable ON history (app, seq) WHERE NOT is_kept;
CREATE INDEX history_by_image ON history (image) WHERE image IS NOT NULL;
CREATE TRIGGER indexed_record_deleted AFTER DELETE ON history
WHEN old.seq <= (SELECT indexed_through FROM search_progress) BEGIN
    DELETE FROM search WHERE rowid = old.seq;
END;
CREATE INDEX media_by_banner ON media (id, app);
CREATE INDEX media_by_image ON media (image);
CREATE TRIGGER record_added AFTER INSERT ON history BEGIN
    INSERT INTO history_counts VALUES (new.app, 1, new.dismissed_at IS NULL)
        ON CONFLICT DO UPDATE SET records = records + 1, unread = unread + excluded.unread;
    INSERT INTO history_quarters VALUES (new.delivered_at / 900000, new.app, 1)
        ON CONFLICT DO UPDATE SET records = records + 1;
END;
CREATE TRIGGER record_deleted AFTER DELETE ON history BEGIN
    UPDATE history_counts SET records = records - 1, unread = unread - (old.dismissed_at IS NULL)
        WHERE app = old.app;
    UPDATE history_quarters SET records = records - 1
        WHERE quarter = old.delivered_at / 900000 AND app = old.app;
    DELETE FROM history_quarters
        WHERE quarter = old.delivered_at / 900000 AND app = old.app AND records = 0;
END;
CREATE TRIGGER record_read AFTER UPDATE OF dismissed_at ON history
WHEN old.dismissed_at IS NULL AND new.dismissed_at IS NOT NULL BEGIN
    UPDATE history_counts SET unread = unread - 1 WHERE app = old.app;
END;
CREATE INDEX inbox_in_order ON inbox (workspace, id, received_at, is_read, webhook);
CREATE INDEX inbox_by_delivery ON inbox (webhook, delivery_id) WHERE delivery_id IS NOT NULL;
CREATE INDEX inbox_by_body ON inbox (webhook, body_digest) WHERE body_digest IS NOT NULL;
CREATE INDEX history_by_speech_audio ON history (speech_audio) WHERE speech_audio IS NOT NULL;
CREATE INDEX history_by_sent_audio ON history (sent_audio) WHERE sent_audio IS NOT NULL;
CREATE INDEX history_by_reply_audio ON history (reply_audio) WHERE reply_audio IS NOT NULL;
CREATE INDEX relay_items_by_age ON relay_items (received_at);
CREATE INDEX relay_outbox ON relay_receipts (seq) WHERE NOT is_sent;
CREATE INDEX relay_receipts_by_age ON relay_receipts (created_at) WHERE is_sent;
CREATE INDEX forwards_by_banner ON forwards (id, app, forwarded_at);
CREATE INDEX forwards_owed ON forwards (destination, awaits DESC, seq, app, has_left) WHERE is_owed;
CREATE INDEX forwards_out ON forwards (destination, app) WHERE has_left AND awaits AND settled IS NULL;
CREATE INDEX forwards_finished ON forwards (seq) WHERE content IS NULL;
PRAGMA writable_schema=OFF;
COMMIT;

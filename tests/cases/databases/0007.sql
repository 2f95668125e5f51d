-- A made-up school, as stored in format 0007. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE actions (
	game_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	throw INTEGER NOT NULL, 
	step INTEGER, 
	record JSON NOT NULL, 
	verdict VARCHAR, 
	at DATETIME NOT NULL, sitting_id INTEGER, leg JSON, 
	CONSTRAINT pk_actions PRIMARY KEY (game_id, version), 
	CONSTRAINT fk_actions_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT uq_actions_game_id_key UNIQUE (game_id, "key")
);
INSERT INTO "actions" VALUES(1,1,'f5300491938515e5b000',1,8,'{"seat": 0, "roll": [1, 5, 4]}','rolled','2026-12-29 07:52:11.434395',NULL,NULL);
INSERT INTO "actions" VALUES(1,2,'c07a9338d634ea4206cf',1,8,'{"seat": 0, "say": "5+1"}','wrong_total','2026-12-29 07:52:11.476911',NULL,NULL);
INSERT INTO "actions" VALUES(1,3,'082a7bd03d1b6c1c962a',1,8,'{"seat": 0, "say": "5+4"}','correct','2026-12-29 07:52:11.499696',NULL,NULL);
INSERT INTO "actions" VALUES(1,4,'c56b196241d3997bf8d8',1,9,'{"seat": 0, "pass": true}','missed','2026-12-29 07:52:11.518820',NULL,NULL);
INSERT INTO "actions" VALUES(1,5,'3a704c4a51035b57147d',1,9,'{"seat": 1, "say": "1+4+5"}','correct','2026-12-29 07:52:11.537861',NULL,NULL);
INSERT INTO "actions" VALUES(2,1,'400b08777177b7d93a96',1,11,'{"seat": 0, "roll": [5, 7, 6]}','rolled','2026-12-29 07:52:11.809231',NULL,NULL);
INSERT INTO "actions" VALUES(2,2,'e83503ba206bd5e48714',1,11,'{"seat": 0, "say": "5\u00d77"}','correct','2026-12-29 07:52:11.822562',NULL,NULL);
INSERT INTO "actions" VALUES(2,3,'e34ba16540318658faed',1,NULL,'{"seat": 0, "top": "40"}',NULL,'2026-12-29 07:52:11.851168',NULL,NULL);
INSERT INTO "actions" VALUES(2,4,'387b91649135801f88f4',1,NULL,'{"seat": 0, "top": "20"}',NULL,'2026-12-29 07:52:11.871344',NULL,NULL);
INSERT INTO "actions" VALUES(2,5,'5b94ae16581bea2278d5',1,NULL,'{"seat": 0, "top": "35"}',NULL,'2026-12-29 07:52:11.921403',NULL,NULL);
INSERT INTO "actions" VALUES(3,1,'e2f6d9cdc6eb637d7d09',1,2,'{"seat": 0, "roll": [7, 12, 6]}','rolled','2026-12-29 07:52:12.111308',NULL,NULL);
INSERT INTO "actions" VALUES(3,2,'63da27a2786aac669499',1,2,'{"seat": 0, "say": "7\u00d712"}','correct','2026-12-29 07:52:12.123871',NULL,NULL);
INSERT INTO "actions" VALUES(3,3,'4923532411cd8134bc8a',2,3,'{"seat": 0, "roll": [8, 12, 9]}','rolled','2026-12-29 07:52:12.137481',NULL,NULL);
CREATE TABLE adults (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	owner BOOLEAN NOT NULL, 
	name VARCHAR NOT NULL, 
	name_key VARCHAR, 
	password_hash VARCHAR, 
	pin_hash VARCHAR, 
	last_class_id INTEGER, 
	CONSTRAINT fk_adults_last_class_id FOREIGN KEY(last_class_id) REFERENCES classes (id) ON DELETE SET NULL, 
	CONSTRAINT uq_adults_name_key UNIQUE (name_key)
);
INSERT INTO "adults" VALUES(1,1,'Made-up Teacher','made-up teacher','scrypt:1024:8:1$5ryYdBcKbNwONpDY$fc5fd5e8d685913d60bf58f277956f195864b8bd96d0d3b236fec3e921e92630ec15885a832a52c1874342953ab329d52977959f59d6ff656f971a1cc4dadb8c','scrypt:1024:8:1$GXXCf5wonae5ASYK$e9f365a23451a45af02ed5d98a4a38488467dca4a3b887cb0f72727f8fe37203d9af7ec6553beb430859ecb554ec71e8b2f035a105e0c4abac64825d7edd0a33',1);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0007');
CREATE TABLE attendances (
	child_id INTEGER NOT NULL, 
	sign_in_id INTEGER NOT NULL, 
	sitting_id INTEGER NOT NULL, 
	lesson_id INTEGER, 
	game_id INTEGER, 
	CONSTRAINT pk_attendances PRIMARY KEY (child_id), 
	CONSTRAINT fk_attendances_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE CASCADE, 
	CONSTRAINT fk_attendances_sign_in_id FOREIGN KEY(sign_in_id) REFERENCES sign_ins (id) ON DELETE CASCADE, 
	CONSTRAINT fk_attendances_sitting_id FOREIGN KEY(sitting_id) REFERENCES sittings (id) ON DELETE CASCADE, 
	CONSTRAINT fk_attendances_lesson_id FOREIGN KEY(lesson_id) REFERENCES lessons (id) ON DELETE SET NULL, 
	CONSTRAINT fk_attendances_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE SET NULL
);
CREATE TABLE bookmarks (
	child_id INTEGER NOT NULL, 
	until DATETIME NOT NULL, 
	fingerprint BIGINT NOT NULL, 
	learner JSON NOT NULL, 
	CONSTRAINT pk_bookmarks PRIMARY KEY (child_id), 
	CONSTRAINT fk_bookmarks_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE CASCADE
);
INSERT INTO "bookmarks" VALUES(1,'2026-12-29 07:52:11.518586',5,'{"counts": [1, 0, 0, 0, 0], "memories": [null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, [0.3, 20816.327910870892, true, 0], null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, [0.3478260869565218, 20816.327911094744, true, 0], null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null], "meetings": [null, null, null, null, null, null, null, [-0.4, 0.6, 20816.327910870892], null, null, null, null, null, null, null, null, [0.0, 0.05, 20816.327911094744], null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, [-0.4, 0.6, 20816.327910870892], null, null, [0.0, 0.05, 20816.327911094744], null, null, null, null, null, null, null, null, null, null], "stages": [null, null, [-0.4, 0.6, 20816.327910870892], null, null, [0.0, 0.05, 20816.327911094744], null, null, null, null, null, null], "form": [0, 0, 0], "latest": []}');
INSERT INTO "bookmarks" VALUES(2,'2026-12-29 07:52:12.123615',10,'{"counts": [1, 0, 0, 0, 0], "memories": [null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, [0.6052631578947368, 20816.327918097395, false, 1], null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null], "meetings": [null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, [0.6, 0.6, 20816.327918097395], null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, [0.6, 0.6, 20816.327918097395], null], "stages": [null, null, null, null, null, null, null, null, null, null, null, [0.6, 0.6, 20816.327918097395]], "form": [0.6, 0.6, 20816.327918097395], "latest": [[429, true, 20816.327918097395, false, true, false]]}');
INSERT INTO "bookmarks" VALUES(3,'2026-12-29 07:52:11.915452',14,'{"counts": [10, 0, 0, 0, 0], "memories": [null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, [0.8782816227317773, 20816.32791488999, false, 1], null, null, null, null, null, null, null, null, null, [0.97, 20816.327915175498, false, 1], null, null, [0.97, 20816.327915688104, false, 1], null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null], "meetings": [null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, [0.83, 0.83, 20816.32791488999], [1.2226601112623698, 1.2226601112623698, 20816.327915175498], null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, null, [2.09422562890428, 2.09422562890428, 20816.327915175498], null, null, null, null, null, null, null], "stages": [null, null, null, null, null, null, null, null, [2.7488664535564404, 2.7488664535564404, 20816.327915688104], null, null, null], "form": [2.5893242523533413, 2.5893242523533413, 20816.327915688104], "latest": [[257, true, 20816.327915175498, true, true, false], [260, true, 20816.327915688104, true, true, false]]}');
CREATE TABLE "chances" (
	fact VARCHAR NOT NULL, 
	claim BOOLEAN NOT NULL, 
	hinted BOOLEAN NOT NULL, 
	outcome VARCHAR(32) NOT NULL, 
	id INTEGER NOT NULL, 
	child_id INTEGER, 
	game_id INTEGER NOT NULL, 
	lesson_id INTEGER, 
	dice_source VARCHAR(32) NOT NULL, 
	throw INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	dice VARCHAR NOT NULL, 
	unspent VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	wrong_tries INTEGER NOT NULL, 
	typed JSON NOT NULL, 
	slips VARCHAR NOT NULL, 
	sitting_id INTEGER, operation VARCHAR(32), seconds DOUBLE, stage INTEGER DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_chances PRIMARY KEY (id), 
	CONSTRAINT fk_chances_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE CASCADE, 
	CONSTRAINT fk_chances_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "chances" VALUES('4+5',0,0,'found_after_wrong_try',1,1,1,NULL,'fair',1,'2026-12-29 07:52:11.499245','1 5 4','1 5 4',9,1,'["5+1", "5+4"]','other',NULL,'add',NULL,3);
INSERT INTO "chances" VALUES('1+4+5',0,0,'missed',2,1,1,NULL,'fair',1,'2026-12-29 07:52:11.518586','1 5 4','1 5 4',10,0,'[]','no_try',NULL,'add',NULL,6);
INSERT INTO "chances" VALUES('1+4+5',1,0,'found',3,2,1,NULL,'fair',1,'2026-12-29 07:52:11.537679','1 5 4','1 5 4',10,0,'["1+4+5"]','',NULL,'add',NULL,6);
INSERT INTO "chances" VALUES('5×7',0,0,'found',4,3,2,NULL,'ladder',1,'2026-12-29 07:52:11.821321','5 7 6','5 7 6',35,0,'["5\u00d77"]','',NULL,'multiply',NULL,9);
INSERT INTO "chances" VALUES('7×12',0,0,'found',5,2,3,NULL,'ladder',1,'2026-12-29 07:52:12.123615','7 12 6','7 12 6',84,0,'["7\u00d712"]','',NULL,'multiply',NULL,12);
CREATE TABLE "children" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	name_key VARCHAR NOT NULL, 
	animal VARCHAR NOT NULL, 
	archived BOOLEAN NOT NULL, 
	card_code VARCHAR, 
	hints BOOLEAN NOT NULL, 
	protected BOOLEAN NOT NULL, 
	language VARCHAR NOT NULL, 
	dice_faces VARCHAR(32) NOT NULL, 
	ten_frame BOOLEAN NOT NULL, 
	read_aloud BOOLEAN NOT NULL, 
	head_start INTEGER, 
	pinned_stage INTEGER, 
	stage_cap INTEGER, 
	focus VARCHAR(32), 
	focus_until DATETIME, mountain INTEGER DEFAULT '1' NOT NULL, wearing VARCHAR DEFAULT '' NOT NULL, daily_goal INTEGER DEFAULT '2' NOT NULL, picture_password VARCHAR, uid VARCHAR DEFAULT '' NOT NULL, 
	CONSTRAINT fk_children_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_children_class_id_name_key UNIQUE (class_id, name_key), 
	CONSTRAINT uq_children_card_code UNIQUE (card_code)
);
INSERT INTO "children" VALUES(1,1,'Ada','ada','fox',0,'TR3CXMFR',0,0,'','pips',0,0,NULL,NULL,NULL,NULL,NULL,1,'',2,'car boat','e037e5407cd1779ddc0e90d969c04d76');
INSERT INTO "children" VALUES(2,1,'Ben','ben','turtle',0,'YW9T43WR',0,0,'','pips',0,0,NULL,12,NULL,NULL,NULL,1,'',2,'moon balloon','73dbacbcf34f6330e725d64046fe1709');
INSERT INTO "children" VALUES(3,1,'Zoë','zoë','panda',0,'4DCYJWPJ',0,0,'','pips',0,0,NULL,9,NULL,NULL,NULL,1,'crown',2,'sun apple','522e668cefc8575a9485de494df00a7b');
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	language VARCHAR NOT NULL, 
	cards_only BOOLEAN NOT NULL, 
	made_up BOOLEAN NOT NULL
, deleted BOOLEAN DEFAULT 0 NOT NULL, roster_version INTEGER DEFAULT '0' NOT NULL, picture_passwords BOOLEAN DEFAULT 0 NOT NULL, weekly_goal INTEGER DEFAULT '3' NOT NULL, opening_until DATETIME, uid VARCHAR DEFAULT '' NOT NULL);
INSERT INTO "classes" VALUES(1,'','',0,0,0,12,0,3,NULL,'4e221c70b3e96a7dca7386835a69ca77');
CREATE TABLE days_played (
	child_id INTEGER NOT NULL, 
	day DATE NOT NULL, 
	climbs INTEGER NOT NULL, 
	CONSTRAINT pk_days_played PRIMARY KEY (child_id, day), 
	CONSTRAINT fk_days_played_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE CASCADE
);
INSERT INTO "days_played" VALUES(1,'2026-12-29',0);
INSERT INTO "days_played" VALUES(2,'2026-12-29',0);
INSERT INTO "days_played" VALUES(3,'2026-12-29',1);
CREATE TABLE finds (
	child_id INTEGER NOT NULL, 
	thing VARCHAR NOT NULL, 
	CONSTRAINT pk_finds PRIMARY KEY (child_id, thing), 
	CONSTRAINT fk_finds_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE CASCADE
);
INSERT INTO "finds" VALUES(3,'crown');
CREATE TABLE games (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	lesson_id INTEGER, 
	table_number INTEGER, 
	"key" VARCHAR NOT NULL, 
	dice_source VARCHAR(32) NOT NULL, 
	focus VARCHAR(32), 
	goal_id INTEGER, 
	start JSON NOT NULL, 
	first_place JSON NOT NULL, 
	state JSON NOT NULL, 
	carryover JSON NOT NULL, 
	version INTEGER NOT NULL, 
	throws INTEGER NOT NULL, 
	over BOOLEAN NOT NULL, 
	hints BOOLEAN NOT NULL, 
	played_at DATETIME NOT NULL, routes JSON DEFAULT '{}' NOT NULL, mountain INTEGER, summit JSON, 
	CONSTRAINT fk_games_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_games_climb_id FOREIGN KEY(goal_id) REFERENCES "goals" (id) ON DELETE SET NULL, 
	CONSTRAINT fk_games_lesson_id FOREIGN KEY(lesson_id) REFERENCES lessons (id) ON DELETE SET NULL, 
	CONSTRAINT uq_games_class_id_key UNIQUE (class_id, "key")
);
INSERT INTO "games" VALUES(1,1,NULL,NULL,'a7bfa9d1104022a81c3d','fair',NULL,NULL,'{"rules": {}, "steps": [8, 9], "turn": 0}','[[[0, [6, 6, 6]], [1, [1, 1, 1]]]]','{"rules": {}, "steps": [9, 10], "turn": 1, "phase": "roll", "away": [], "throw": {"roller": 0, "dice": [1, 5, 4], "looks": [], "answers": [{"seat": 0, "unspent": [1, 5, 4], "wrong_tries": ["5+1"], "number": 9, "claim": false, "found": "5+4", "stage": {}}, {"seat": 0, "unspent": [1, 5, 4], "wrong_tries": [], "number": 10, "claim": false, "found": "", "stage": {}}, {"seat": 1, "unspent": [1, 5, 4], "wrong_tries": [], "number": 10, "claim": true, "found": "1+4+5", "stage": {}}], "overlooked": [10], "awards": []}}','{"misses": [], "skipped": [], "running": [0], "claimed": [1]}',5,1,0,0,'2026-12-29 07:52:11.537521','{}',NULL,NULL);
INSERT INTO "games" VALUES(2,1,NULL,NULL,'8ca812cb009a3a003f2d','ladder',NULL,NULL,'{"rules": {"faces": [0, 0], "one_step": true, "way_back": false, "missed": "off", "seats": [{"faces": [0, 10], "operations": ["multiply"], "lone_die": false, "squares": [35, 35, 35, 35, 35, 35, 35, 35, 35, 35, 35, 35]}]}, "steps": [11], "turn": 0}','[]','{"rules": {"faces": [0, 0], "one_step": true, "way_back": false, "missed": "off", "seats": [{"faces": [0, 10], "operations": ["multiply"], "lone_die": false, "squares": [35, 35, 35, 35, 35, 35, 35, 35, 35, 35, 35, 35]}]}, "steps": [12], "turn": 0, "phase": "over", "away": [], "throw": {"roller": 0, "dice": [5, 7, 6], "looks": [], "answers": [{"seat": 0, "unspent": [5, 7, 6], "wrong_tries": [], "number": 35, "claim": false, "found": "5\u00d77", "stage": {"faces": [0, 10], "operations": ["multiply"], "lone_die": false, "squares": [35, 35, 35, 35, 35, 35, 35, 35, 35, 35, 35, 35]}}], "overlooked": [], "awards": []}}','{"misses": [], "skipped": [], "running": [], "claimed": []}',5,1,1,0,'2026-12-29 07:52:11.915574','{"0": {"facts": ["5\u00d77", "5\u00d77", "5\u00d77", "5\u00d77", "5\u00d77", "5\u00d77", "5\u00d77", "5\u00d77", "5\u00d77", "5\u00d77", "5\u00d77", "5\u00d77"], "placing": false, "pace": 0.8, "missed": [], "running": 0, "idle": 0, "new": [], "questions": [["10\u00d74", false, "40"], ["4\u00d75", false, "20"], ["7\u00d75", false, "35"]]}}',NULL,'{"found": "crown", "new_mountain": null, "climbs": 1, "goal": 2}');
INSERT INTO "games" VALUES(3,1,NULL,NULL,'7235c9b36f03d86c0354','ladder',NULL,NULL,'{"rules": {"faces": [0, 0], "one_step": true, "way_back": false, "missed": "off", "seats": [{"faces": [0, 12], "operations": ["multiply"], "lone_die": false, "squares": [84, 96, 84, 96, 84, 96, 84, 96, 84, 96, 84, 96]}]}, "steps": [2], "turn": 0}','[]','{"rules": {"faces": [0, 0], "one_step": true, "way_back": false, "missed": "off", "seats": [{"faces": [0, 12], "operations": ["multiply"], "lone_die": false, "squares": [84, 96, 84, 96, 84, 96, 84, 96, 84, 96, 84, 96]}]}, "steps": [3], "turn": 0, "phase": "spot", "away": [], "throw": {"roller": 0, "dice": [8, 12, 9], "looks": [{"seat": 0, "unspent": [8, 12, 9], "wrong_tries": []}], "answers": [], "overlooked": [], "awards": []}}','{"misses": [], "skipped": [], "running": [], "claimed": []}',3,2,0,0,'2026-12-29 07:52:12.137361','{"0": {"facts": ["7\u00d712", "8\u00d712", "7\u00d712", "8\u00d712", "7\u00d712", "8\u00d712", "7\u00d712", "8\u00d712", "7\u00d712", "8\u00d712", "7\u00d712", "8\u00d712"], "placing": false, "pace": 0.8, "missed": [], "running": 0, "idle": 0, "new": [], "questions": []}}',NULL,NULL);
INSERT INTO "games" VALUES(4,1,1,1,'I_enaHgr_WjIbch4_6V9eIKAtKUpHHQb','ladder',NULL,1,'{"rules": {"faces": [0, 0], "one_step": true, "way_back": false, "missed": "off", "seats": [{"faces": [0, 5], "lone_die": false, "squares": [4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5]}]}, "steps": [0], "turn": 0}','[]','{"rules": {"faces": [0, 0], "one_step": true, "way_back": false, "missed": "off", "seats": [{"faces": [0, 5], "lone_die": false, "squares": [4, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5]}]}, "steps": [0], "turn": 0, "phase": "roll", "away": [], "throw": {"roller": 0, "dice": [], "looks": [], "answers": [], "overlooked": [], "awards": []}}','{}',0,0,0,0,'2026-12-29 07:52:12.814844','{"0": {"facts": ["2+2", "2+3"], "placing": true, "pace": 0.8, "missed": [], "running": 0, "idle": 0, "new": ["2+3"], "questions": []}}',NULL,NULL);
CREATE TABLE "goals" (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	devices INTEGER NOT NULL, 
	minutes INTEGER NOT NULL, 
	goal INTEGER NOT NULL, 
	squares INTEGER NOT NULL, 
	CONSTRAINT fk_climbs_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "goals" VALUES(1,1,1,10,30,0);
CREATE TABLE group_members (
	child_id INTEGER NOT NULL, 
	group_id INTEGER NOT NULL, 
	CONSTRAINT pk_group_members PRIMARY KEY (child_id), 
	CONSTRAINT fk_group_members_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE CASCADE, 
	CONSTRAINT fk_group_members_group_id FOREIGN KEY(group_id) REFERENCES small_groups (id) ON DELETE CASCADE
);
CREATE TABLE guesses (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	key_hash VARCHAR NOT NULL, 
	at DATETIME NOT NULL
);
CREATE TABLE lessons (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	code VARCHAR, 
	opened_at DATETIME NOT NULL, 
	ends_at DATETIME NOT NULL, 
	paused BOOLEAN NOT NULL, 
	hints BOOLEAN NOT NULL, 
	"plan" JSON, quiet BOOLEAN DEFAULT 0 NOT NULL, choices JSON, 
	CONSTRAINT fk_lessons_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "lessons" VALUES(1,1,NULL,'2026-12-29 07:52:12.628187','2026-12-29 07:52:12.914178',0,0,'{"rules": {"faces": [0, 0], "one_step": true, "way_back": false, "missed": "off"}, "dice": "ladder", "climb": 1, "size": 1, "in_groups": false}',0,'{"size": "3", "order": "random", "minutes": "10", "rules": {"preset": "centennial", "way": "climb", "length": "full", "dice": "", "reuse_dice": "", "roll_again": "", "one_step": "", "rest_at_top": "", "missed": ""}}');
CREATE TABLE links (
	token_hash VARCHAR NOT NULL, 
	adult_id INTEGER NOT NULL, 
	game_id INTEGER, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY (token_hash), 
	CONSTRAINT fk_links_adult_id FOREIGN KEY(adult_id) REFERENCES adults (id) ON DELETE CASCADE, 
	CONSTRAINT fk_links_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE pairings (
	class_id INTEGER NOT NULL, 
	code VARCHAR NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_pairings PRIMARY KEY (class_id), 
	CONSTRAINT fk_pairings_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "pairings" VALUES(1,'MFHMHXXF','2026-12-29 08:07:12.509359');
CREATE TABLE "right_passes" (
	id INTEGER NOT NULL, 
	child_id INTEGER, 
	game_id INTEGER NOT NULL, 
	lesson_id INTEGER, 
	dice_source VARCHAR(32) NOT NULL, 
	throw INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	dice VARCHAR NOT NULL, 
	unspent VARCHAR NOT NULL, 
	number INTEGER NOT NULL, 
	wrong_tries INTEGER NOT NULL, 
	typed JSON NOT NULL, 
	slips VARCHAR NOT NULL, 
	hinted BOOLEAN DEFAULT 0 NOT NULL, 
	sitting_id INTEGER, operation VARCHAR(32), seconds DOUBLE, 
	CONSTRAINT pk_right_passes PRIMARY KEY (id), 
	CONSTRAINT fk_right_passes_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT fk_right_passes_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE CASCADE
);
CREATE TABLE seats (
	game_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	child_id INTEGER, 
	animal VARCHAR NOT NULL, 
	first_game BOOLEAN NOT NULL, 
	kept BOOLEAN NOT NULL, 
	level VARCHAR(32), first_claim BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_seats PRIMARY KEY (game_id, number), 
	CONSTRAINT fk_seats_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE SET NULL, 
	CONSTRAINT fk_seats_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES(1,0,'child',1,'fox',1,1,NULL,1);
INSERT INTO "seats" VALUES(1,1,'child',2,'turtle',1,1,NULL,1);
INSERT INTO "seats" VALUES(2,0,'child',3,'panda',1,1,NULL,0);
INSERT INTO "seats" VALUES(3,0,'child',2,'turtle',0,1,NULL,0);
INSERT INTO "seats" VALUES(4,0,'child',1,'fox',0,1,NULL,0);
CREATE TABLE settings (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('secret key','made-up key of the second test school');
CREATE TABLE sign_ins (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	token_hash VARCHAR NOT NULL, 
	expires_at DATETIME, 
	adult_id INTEGER, 
	handed_over BOOLEAN NOT NULL, 
	may_reset_until DATETIME, 
	class_id INTEGER, 
	lesson_id INTEGER, 
	game_id INTEGER, station INTEGER, 
	CONSTRAINT fk_sign_ins_adult_id FOREIGN KEY(adult_id) REFERENCES adults (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sign_ins_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sign_ins_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sign_ins_lesson_id FOREIGN KEY(lesson_id) REFERENCES lessons (id) ON DELETE CASCADE, 
	CONSTRAINT uq_sign_ins_token_hash UNIQUE (token_hash)
);
INSERT INTO "sign_ins" VALUES(1,'aaca07792782ce861f32bebf3a742820b1c188568f5e75a03a5da0e042617a98',NULL,1,1,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "sign_ins" VALUES(2,'47e5ba9252921f17ef06614e73a20091aac3984728bc1525e30034997b4432f4',NULL,NULL,0,NULL,1,NULL,NULL,1);
CREATE TABLE sittings (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name_id INTEGER, 
	child_id INTEGER, 
	started_at DATETIME NOT NULL, 
	disowned BOOLEAN NOT NULL, 
	CONSTRAINT fk_sittings_name_id FOREIGN KEY(name_id) REFERENCES children (id) ON DELETE SET NULL, 
	CONSTRAINT fk_sittings_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE SET NULL
);
INSERT INTO "sittings" VALUES(1,1,1,'2026-12-29 07:52:12.713207',0);
CREATE TABLE small_groups (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	family VARCHAR(32) NOT NULL, 
	CONSTRAINT fk_small_groups_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
CREATE TABLE standings (
	child_id INTEGER NOT NULL, 
	hour DATETIME NOT NULL, 
	answers INTEGER NOT NULL, 
	last_at DATETIME NOT NULL, 
	stage INTEGER NOT NULL, 
	known INTEGER, 
	by_family JSON NOT NULL, 
	sealed BOOLEAN NOT NULL, 
	CONSTRAINT pk_standings PRIMARY KEY (child_id, hour), 
	CONSTRAINT fk_standings_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE CASCADE
);
INSERT INTO "standings" VALUES(3,'2026-12-29 07:00:00.000000',4,'2026-12-29 07:52:11.915452',10,NULL,'{}',0);
INSERT INTO "standings" VALUES(2,'2026-12-29 07:00:00.000000',2,'2026-12-29 07:52:12.123615',1,NULL,'{}',0);
INSERT INTO "standings" VALUES(1,'2026-12-29 07:00:00.000000',2,'2026-12-29 07:52:11.518586',1,NULL,'{}',0);
CREATE TABLE teachings (
	adult_id INTEGER NOT NULL, 
	class_id INTEGER NOT NULL, 
	CONSTRAINT pk_teachings PRIMARY KEY (adult_id, class_id), 
	CONSTRAINT fk_teachings_adult_id FOREIGN KEY(adult_id) REFERENCES adults (id) ON DELETE CASCADE, 
	CONSTRAINT fk_teachings_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "teachings" VALUES(1,1);
CREATE TABLE top_answers (
	id INTEGER NOT NULL, 
	child_id INTEGER, 
	sitting_id INTEGER, 
	game_id INTEGER NOT NULL, 
	lesson_id INTEGER, 
	dice_source VARCHAR(32) NOT NULL, 
	throw INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	operation VARCHAR(32), 
	seconds DOUBLE, 
	fact VARCHAR NOT NULL, 
	stage INTEGER NOT NULL, 
	asked VARCHAR NOT NULL, 
	gap BOOLEAN NOT NULL, 
	typed VARCHAR NOT NULL, 
	"right" BOOLEAN NOT NULL, 
	CONSTRAINT pk_top_answers PRIMARY KEY (id), 
	CONSTRAINT fk_top_answers_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE CASCADE, 
	CONSTRAINT fk_top_answers_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "top_answers" VALUES(1,3,NULL,2,NULL,'ladder',1,'2026-12-29 07:52:11.846495','multiply',NULL,'4×10',9,'10×4',0,'40',1);
INSERT INTO "top_answers" VALUES(2,3,NULL,2,NULL,'ladder',1,'2026-12-29 07:52:11.871163','multiply',NULL,'4×5',9,'4×5',0,'20',1);
INSERT INTO "top_answers" VALUES(3,3,NULL,2,NULL,'ladder',1,'2026-12-29 07:52:11.915452','multiply',NULL,'5×7',9,'7×5',0,'35',1);
CREATE INDEX ix_guesses_at ON guesses (at);
CREATE INDEX ix_guesses_key_hash ON guesses (key_hash);
CREATE INDEX ix_lessons_class_id ON lessons (class_id);
CREATE INDEX ix_lessons_code ON lessons (code);
CREATE INDEX ix_games_class_id_over ON games (class_id, over);
CREATE INDEX ix_games_lesson_id ON games (lesson_id);
CREATE INDEX ix_actions_game_id_throw ON actions (game_id, throw);
CREATE INDEX ix_seats_child_id ON seats (child_id);
CREATE INDEX ix_sittings_child_id ON sittings (child_id);
CREATE INDEX ix_sittings_name_id ON sittings (name_id);
CREATE INDEX ix_chances_child_id_at ON chances (child_id, at);
CREATE INDEX ix_chances_facts ON chances (child_id, fact, claim, outcome, dice_source, at, lesson_id);
CREATE INDEX ix_chances_slips ON chances (child_id, slips, dice_source, at, lesson_id);
CREATE INDEX ix_chances_game_id ON chances (game_id);
CREATE INDEX ix_chances_sitting_id ON chances (sitting_id);
CREATE INDEX ix_right_passes_game_id ON right_passes (game_id);
CREATE INDEX ix_right_passes_child_id_at ON right_passes (child_id, at);
CREATE INDEX ix_right_passes_slips ON right_passes (child_id, slips, dice_source, at, lesson_id);
CREATE INDEX ix_right_passes_sitting_id ON right_passes (sitting_id);
CREATE INDEX ix_attendances_sign_in_id ON attendances (sign_in_id);
CREATE INDEX ix_top_answers_sitting_id ON top_answers (sitting_id);
CREATE INDEX ix_top_answers_game_id ON top_answers (game_id);
CREATE INDEX ix_top_answers_child_id_at ON top_answers (child_id, at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sittings',1);
INSERT INTO "sqlite_sequence" VALUES('children',3);
INSERT INTO "sqlite_sequence" VALUES('adults',1);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('sign_ins',3);
INSERT INTO "sqlite_sequence" VALUES('games',4);
INSERT INTO "sqlite_sequence" VALUES('guesses',5);
INSERT INTO "sqlite_sequence" VALUES('lessons',1);
INSERT INTO "sqlite_sequence" VALUES('goals',1);
COMMIT;

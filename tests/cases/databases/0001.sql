-- A made-up school, as stored in format 0001. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE actions (
	game_id INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	"key" VARCHAR NOT NULL, 
	throw INTEGER NOT NULL, 
	step INTEGER, 
	record JSON NOT NULL, 
	verdict VARCHAR, 
	at DATETIME NOT NULL, 
	CONSTRAINT pk_actions PRIMARY KEY (game_id, version), 
	CONSTRAINT fk_actions_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT uq_actions_game_id_key UNIQUE (game_id, "key")
);
INSERT INTO "actions" VALUES(1,2,'cd1158ac8cd431bcbdaf',1,8,'{"seat": 0, "roll": [1, 5, 4]}','rolled','2026-12-25 12:42:07.130197');
INSERT INTO "actions" VALUES(1,3,'64ae514fb62eda57ecb8',1,8,'{"seat": 0, "say": "5+1"}','wrong_total','2026-12-25 12:42:07.203737');
INSERT INTO "actions" VALUES(1,4,'5542662b14ea2d7afe8b',1,8,'{"seat": 0, "say": "5+4"}','correct','2026-12-25 12:42:07.249667');
INSERT INTO "actions" VALUES(1,5,'63afd88466f379dfdb4e',1,9,'{"seat": 0, "pass": true}','missed','2026-12-25 12:42:07.313989');
INSERT INTO "actions" VALUES(1,6,'1fe08ac96e31e2bd2017',1,9,'{"seat": 1, "say": "1+4+5"}','correct','2026-12-25 12:42:07.375117');
INSERT INTO "actions" VALUES(1,7,'ecb66d34e60f9b230bdd',2,10,'{"seat": 1, "roll": [6, 5, 1]}','rolled','2026-12-25 12:42:07.420656');
INSERT INTO "actions" VALUES(1,9,'b906b28ed18c5646e449',2,10,'{"seat": 1, "hint": 1, "numbers": [11], "seen_by": [1]}',NULL,'2026-12-25 12:42:07.653594');
INSERT INTO "actions" VALUES(1,10,'36e34fe6ca04a1745acf',2,10,'{"seat": 1, "say": "6+5"}','correct','2026-12-25 12:42:07.730101');
INSERT INTO "actions" VALUES(1,11,'f5ad4a9b908e5d89f009',2,11,'{"seat": 1, "say": "6+5+1"}','correct','2026-12-25 12:42:07.770025');
INSERT INTO "actions" VALUES(1,12,'5c8fcba2971bf04d0f71',3,9,'{"seat": 0, "roll": [1, 1, 1]}','rolled','2026-12-25 12:42:07.839617');
INSERT INTO "actions" VALUES(1,13,'44d6a1d8e5943bacb593',3,9,'{"seat": 0, "pass": true}','right_pass','2026-12-25 12:42:07.919607');
INSERT INTO "actions" VALUES(1,14,'directed 13',3,NULL,'{"end": true}','ended','2026-12-25 12:42:08.104668');
INSERT INTO "actions" VALUES(2,1,'955b7f9bfaf0264386ff',1,0,'{"seat": 0, "roll": [4, 3, 1]}','rolled','2026-12-25 12:42:08.357802');
INSERT INTO "actions" VALUES(3,2,'2e87c8841dd70cd8c582',1,3,'{"seat": 0, "roll": [4, 2, 3]}','rolled','2026-12-25 12:42:08.721310');
INSERT INTO "actions" VALUES(3,3,'237a4969c21fe302add3',1,3,'{"seat": 0, "say": "4"}','correct','2026-12-25 12:42:08.753669');
INSERT INTO "actions" VALUES(4,1,'ee800b8a283174df686e',1,0,'{"seat": 0, "roll": [1, 2, 6]}','rolled','2026-12-25 12:42:09.981411');
INSERT INTO "actions" VALUES(4,2,'8ede36683fe17b155f37',1,0,'{"seat": 0, "say": "1"}','correct','2026-12-25 12:42:10.017502');
INSERT INTO "actions" VALUES(4,3,'261678777d72580e6f70',1,1,'{"seat": 0, "say": "2"}','correct','2026-12-25 12:42:10.055318');
INSERT INTO "actions" VALUES(4,4,'2cc5898cf80d1fa5c225',1,2,'{"seat": 0, "pass": true}','missed','2026-12-25 12:42:10.083809');
INSERT INTO "actions" VALUES(4,5,'f6f0380c9a2e88a41bb1',2,0,'{"seat": 1, "roll": [4, 4, 4]}','rolled','2026-12-25 12:42:10.183693');
INSERT INTO "actions" VALUES(4,6,'6f26ae448efedf094b1a',2,0,'{"seat": 1, "pass": true}','right_pass','2026-12-25 12:42:10.213755');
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
INSERT INTO "adults" VALUES(1,1,'Made-up Teacher','made-up teacher','scrypt:32768:8:1$eyZastvPj4Kbg1Mu$a2b72d9873d676f62dee639a130fa2460047a270f65c682285c601ba25e1371c844441bf460e5aa42f818b64affbf8347e434203ddda5f4dedea5555f414427d','scrypt:32768:8:1$4yYdULbfOXv8GCHK$50425c91a9c2fdbfd3c10d4b1171ed4aab16fde5f187c2f892bad8b1903329fe0a400c376481829bb494177979ffc1821f5a8a32e5bfc6a65dce568a6934bd18',1);
INSERT INTO "adults" VALUES(2,0,'Made-up Colleague','made-up colleague',NULL,NULL,NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE chances (
	fact VARCHAR NOT NULL, 
	claim BOOLEAN NOT NULL, 
	hinted BOOLEAN NOT NULL, 
	outcome VARCHAR(32) NOT NULL, 
	id INTEGER NOT NULL, 
	child_id INTEGER NOT NULL, 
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
	CONSTRAINT pk_chances PRIMARY KEY (id), 
	CONSTRAINT fk_chances_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE CASCADE, 
	CONSTRAINT fk_chances_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "chances" VALUES('4+5',0,0,'found_after_wrong_try',1,1,1,NULL,'fair',1,'2026-12-25 12:42:07.253314','1 5 4','1 5 4',9,1,'["5+1", "5+4"]','other');
INSERT INTO "chances" VALUES('1+4+5',0,0,'missed',2,1,1,NULL,'fair',1,'2026-12-25 12:42:07.319198','1 5 4','1 5 4',10,0,'[]','no_try');
INSERT INTO "chances" VALUES('1+4+5',1,0,'found',3,2,1,NULL,'fair',1,'2026-12-25 12:42:07.375754','1 5 4','1 5 4',10,0,'["1+4+5"]','');
INSERT INTO "chances" VALUES('5+6',0,1,'found_with_hint',4,2,1,NULL,'fair',2,'2026-12-25 12:42:07.730856','6 5 1','6 5 1',11,0,'["6+5"]','');
INSERT INTO "chances" VALUES('1+5+6',0,0,'found',5,2,1,NULL,'fair',2,'2026-12-25 12:42:07.770913','6 5 1','6 5 1',12,0,'["6+5+1"]','');
INSERT INTO "chances" VALUES('4',0,0,'found',6,2,3,NULL,'fair',1,'2026-12-25 12:42:08.754382','4 2 3','4 2 3',4,0,'["4"]','');
INSERT INTO "chances" VALUES('1',0,0,'found',7,3,4,1,'fair',1,'2026-12-25 12:42:10.019254','1 2 6','1 2 6',1,0,'["1"]','');
INSERT INTO "chances" VALUES('2',0,0,'found',8,3,4,1,'fair',1,'2026-12-25 12:42:10.056065','1 2 6','1 2 6',2,0,'["2"]','');
INSERT INTO "chances" VALUES('1+2',0,0,'missed',9,3,4,1,'fair',1,'2026-12-25 12:42:10.084498','1 2 6','1 2 6',3,0,'[]','no_try');
CREATE TABLE children (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	name VARCHAR NOT NULL, 
	name_key VARCHAR NOT NULL, 
	animal VARCHAR NOT NULL, 
	archived BOOLEAN NOT NULL, 
	card_code VARCHAR, 
	hints BOOLEAN NOT NULL, 
	protected BOOLEAN NOT NULL, 
	level VARCHAR(32) NOT NULL, 
	language VARCHAR NOT NULL, 
	dice_faces VARCHAR(32) NOT NULL, 
	tap_dice BOOLEAN NOT NULL, 
	ten_frame BOOLEAN NOT NULL, 
	read_aloud BOOLEAN NOT NULL, 
	CONSTRAINT fk_children_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT uq_children_card_code UNIQUE (card_code), 
	CONSTRAINT uq_children_class_id_name_key UNIQUE (class_id, name_key)
);
INSERT INTO "children" VALUES(1,1,'Ada','ada','fox',0,'RKFTTHC7',0,0,'growing','','pips',0,0,0);
INSERT INTO "children" VALUES(2,1,'Ben','ben','turtle',0,'NJ4CPX9C',0,0,'growing','','pips',0,0,0);
INSERT INTO "children" VALUES(3,1,'Zoë','zoë','panda',0,'3MCXHCW3',0,0,'growing','','pips',0,0,0);
INSERT INTO "children" VALUES(4,1,'ليلى','ليلى','frog',0,'PX7Y4FT3',0,1,'growing','fr','pips',0,1,0);
CREATE TABLE classes (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR NOT NULL, 
	language VARCHAR NOT NULL, 
	cards_only BOOLEAN NOT NULL, 
	made_up BOOLEAN NOT NULL
);
INSERT INTO "classes" VALUES(1,'','',0,0);
CREATE TABLE climbs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	goal INTEGER NOT NULL, 
	squares INTEGER NOT NULL, 
	CONSTRAINT fk_climbs_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "climbs" VALUES(1,1,140,0);
CREATE TABLE games (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	class_id INTEGER NOT NULL, 
	lesson_id INTEGER, 
	table_number INTEGER, 
	"key" VARCHAR NOT NULL, 
	dice_source VARCHAR(32) NOT NULL, 
	focus VARCHAR(32), 
	climb_id INTEGER, 
	start JSON NOT NULL, 
	first_place JSON NOT NULL, 
	state JSON NOT NULL, 
	memory JSON NOT NULL, 
	version INTEGER NOT NULL, 
	throws INTEGER NOT NULL, 
	over BOOLEAN NOT NULL, 
	hints BOOLEAN NOT NULL, 
	played_at DATETIME NOT NULL, 
	CONSTRAINT fk_games_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_games_climb_id FOREIGN KEY(climb_id) REFERENCES climbs (id) ON DELETE SET NULL, 
	CONSTRAINT fk_games_lesson_id FOREIGN KEY(lesson_id) REFERENCES lessons (id) ON DELETE SET NULL, 
	CONSTRAINT uq_games_class_id_key UNIQUE (class_id, "key")
);
INSERT INTO "games" VALUES(1,1,NULL,NULL,'edf86d23ac3abc9ac12d','fair',NULL,NULL,'{"rules": {}, "steps": [8, 9], "turn": 0}','[[[0, [6, 6, 6]], [1, [1, 1, 1]]]]','{"rules": {}, "steps": [9, 12], "turn": 1, "phase": "over", "away": [], "throw": {"roller": 0, "dice": [1, 1, 1], "looks": [], "answers": [{"seat": 0, "number": 10, "unspent": [1, 1, 1], "claim": false, "wrong_tries": [], "found": []}], "overlooked": [], "awards": []}}','{"misses": [], "skipped": [], "passed": false}',14,3,1,1,'2026-12-25 12:42:08.104134');
INSERT INTO "games" VALUES(2,1,NULL,NULL,'533002959c039dcaa6c1','practice',NULL,NULL,'{"rules": {"top": 6}, "steps": [0, 0], "turn": 0}','[[[0, [6, 6, 6]], [1, [1, 1, 1]]]]','{"rules": {"top": 6}, "steps": [0, 0], "turn": 0, "phase": "spot", "away": [], "throw": {"roller": 0, "dice": [4, 3, 1], "looks": [{"seat": 0, "unspent": [4, 3, 1], "wrong_tries": []}], "answers": [], "overlooked": [], "awards": []}}','{"misses": [], "skipped": [], "passed": false}',2,1,0,0,'2026-12-25 12:42:09.415146');
INSERT INTO "games" VALUES(3,1,NULL,NULL,'26abb39f58e4e42bdd40','fair',NULL,NULL,'{"rules": {"reuse_dice": false, "roll_again": true, "rest_at_top": false, "missed": "off"}, "steps": [3], "turn": 0}','[]','{"rules": {"reuse_dice": false, "roll_again": true, "rest_at_top": false, "missed": "off"}, "steps": [4], "turn": 0, "phase": "spot", "away": [], "throw": {"roller": 0, "dice": [4, 2, 3], "looks": [{"seat": 0, "unspent": [2, 3], "wrong_tries": []}], "answers": [{"seat": 0, "number": 4, "unspent": [4, 2, 3], "claim": false, "wrong_tries": [], "found": [4]}], "overlooked": [], "awards": []}}','{"misses": [], "skipped": [], "passed": false}',3,1,0,0,'2026-12-25 12:42:08.753100');
INSERT INTO "games" VALUES(4,1,1,1,'W91Z9O30GtVdhg9kOXNfCsClYiy5tXR2','fair',NULL,NULL,'{"rules": {}, "steps": [0, 0], "turn": 0}','[[[0, [6, 6, 6]], [1, [1, 1, 1]]]]','{"rules": {}, "steps": [2, 0], "turn": 0, "phase": "roll", "away": [], "throw": {"roller": 1, "dice": [4, 4, 4], "looks": [], "answers": [{"seat": 1, "number": 1, "unspent": [4, 4, 4], "claim": false, "wrong_tries": [], "found": []}], "overlooked": [], "awards": []}}','{"misses": [{"seat": 0, "number": 3, "unspent": [1, 2, 6]}], "skipped": [], "passed": false}',7,2,0,0,'2026-12-25 12:42:10.253020');
INSERT INTO "games" VALUES(5,1,2,1,'7TQKEDY-NyJgHzbyvgxgQs_CvThQjBDw','climb',NULL,1,'{"rules": {"one_step": true, "missed": "off"}, "steps": [0], "turn": 0}','[]','{"rules": {"one_step": true, "missed": "off"}, "steps": [0], "turn": 0, "phase": "roll", "away": [], "throw": {"roller": 0, "dice": [], "looks": [], "answers": [], "overlooked": [], "awards": []}}','{}',1,0,0,0,'2026-12-25 12:42:10.564208');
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
	"plan" JSON, 
	CONSTRAINT fk_lessons_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "lessons" VALUES(1,1,NULL,'2026-12-25 12:42:09.496354','2026-12-25 12:42:10.249511',0,0,'{"rules": {}, "dice": "fair", "climb": null, "size": 2}');
INSERT INTO "lessons" VALUES(2,1,NULL,'2026-12-25 12:42:10.298902','2026-12-25 12:42:10.561404',0,0,'{"rules": {"one_step": true, "missed": "off"}, "dice": "climb", "climb": 1, "size": 1}');
CREATE TABLE links (
	token_hash VARCHAR NOT NULL, 
	adult_id INTEGER NOT NULL, 
	game_id INTEGER, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY (token_hash), 
	CONSTRAINT fk_links_adult_id FOREIGN KEY(adult_id) REFERENCES adults (id) ON DELETE CASCADE, 
	CONSTRAINT fk_links_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "links" VALUES('eecfcc29167be3f2c9b20a14362cd92d42b81053ee03a83e865d7f84b1df0545',2,NULL,'2027-01-01 12:42:09.308349');
CREATE TABLE places (
	child_id INTEGER NOT NULL, 
	sign_in_id INTEGER NOT NULL, 
	since DATETIME NOT NULL, 
	lesson_id INTEGER, 
	game_id INTEGER, 
	CONSTRAINT pk_places PRIMARY KEY (child_id), 
	CONSTRAINT fk_places_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE CASCADE, 
	CONSTRAINT fk_places_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE SET NULL, 
	CONSTRAINT fk_places_lesson_id FOREIGN KEY(lesson_id) REFERENCES lessons (id) ON DELETE SET NULL, 
	CONSTRAINT fk_places_sign_in_id FOREIGN KEY(sign_in_id) REFERENCES sign_ins (id) ON DELETE CASCADE
);
CREATE TABLE right_passes (
	id INTEGER NOT NULL, 
	child_id INTEGER NOT NULL, 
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
	CONSTRAINT pk_right_passes PRIMARY KEY (id), 
	CONSTRAINT fk_right_passes_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE CASCADE, 
	CONSTRAINT fk_right_passes_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "right_passes" VALUES(1,1,1,NULL,'fair',3,'2026-12-25 12:42:07.921869','1 1 1','1 1 1',10,0,'[]','');
INSERT INTO "right_passes" VALUES(2,1,4,1,'fair',2,'2026-12-25 12:42:10.216840','4 4 4','4 4 4',1,0,'[]','');
CREATE TABLE seats (
	game_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	kind VARCHAR(32) NOT NULL, 
	child_id INTEGER, 
	animal VARCHAR NOT NULL, 
	first_game BOOLEAN NOT NULL, 
	kept BOOLEAN NOT NULL, 
	level VARCHAR(32), 
	CONSTRAINT pk_seats PRIMARY KEY (game_id, number), 
	CONSTRAINT fk_seats_child_id FOREIGN KEY(child_id) REFERENCES children (id) ON DELETE SET NULL, 
	CONSTRAINT fk_seats_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "seats" VALUES(1,0,'child',1,'fox',1,1,NULL);
INSERT INTO "seats" VALUES(1,1,'child',2,'turtle',1,1,NULL);
INSERT INTO "seats" VALUES(2,0,'child',4,'frog',1,1,NULL);
INSERT INTO "seats" VALUES(2,1,'computer',NULL,'alien',0,1,'growing');
INSERT INTO "seats" VALUES(3,0,'child',2,'turtle',0,1,NULL);
INSERT INTO "seats" VALUES(4,0,'child',3,'panda',1,1,NULL);
INSERT INTO "seats" VALUES(4,1,'child',1,'fox',0,1,NULL);
INSERT INTO "seats" VALUES(5,0,'child',3,'panda',0,1,NULL);
CREATE TABLE settings (
	name VARCHAR NOT NULL, 
	value VARCHAR NOT NULL, 
	CONSTRAINT pk_settings PRIMARY KEY (name)
);
CREATE TABLE sign_ins (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	token_hash VARCHAR NOT NULL, 
	expires_at DATETIME, 
	adult_id INTEGER, 
	handed_over BOOLEAN NOT NULL, 
	may_reset_until DATETIME, 
	class_id INTEGER, 
	lesson_id INTEGER, 
	game_id INTEGER, 
	CONSTRAINT fk_sign_ins_adult_id FOREIGN KEY(adult_id) REFERENCES adults (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sign_ins_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sign_ins_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE, 
	CONSTRAINT fk_sign_ins_lesson_id FOREIGN KEY(lesson_id) REFERENCES lessons (id) ON DELETE CASCADE, 
	CONSTRAINT uq_sign_ins_token_hash UNIQUE (token_hash)
);
INSERT INTO "sign_ins" VALUES(1,'6481156d388094b380eb96fb4db39975e446135d31d13b497c4cc4d9731e4365',NULL,1,0,NULL,NULL,NULL,NULL);
CREATE TABLE teachings (
	adult_id INTEGER NOT NULL, 
	class_id INTEGER NOT NULL, 
	CONSTRAINT pk_teachings PRIMARY KEY (adult_id, class_id), 
	CONSTRAINT fk_teachings_adult_id FOREIGN KEY(adult_id) REFERENCES adults (id) ON DELETE CASCADE, 
	CONSTRAINT fk_teachings_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "teachings" VALUES(1,1);
CREATE TABLE waiting_throws (
	id INTEGER NOT NULL, 
	climb_id INTEGER NOT NULL, 
	from_child_id INTEGER NOT NULL, 
	dice JSON NOT NULL, 
	numbers JSON NOT NULL, 
	CONSTRAINT pk_waiting_throws PRIMARY KEY (id), 
	CONSTRAINT fk_waiting_throws_climb_id FOREIGN KEY(climb_id) REFERENCES climbs (id) ON DELETE CASCADE, 
	CONSTRAINT fk_waiting_throws_from_child_id FOREIGN KEY(from_child_id) REFERENCES children (id) ON DELETE CASCADE
);
CREATE INDEX ix_guesses_at ON guesses (at);
CREATE INDEX ix_guesses_key_hash ON guesses (key_hash);
CREATE INDEX ix_lessons_class_id ON lessons (class_id);
CREATE INDEX ix_lessons_code ON lessons (code);
CREATE INDEX ix_games_class_id_over ON games (class_id, over);
CREATE INDEX ix_games_lesson_id ON games (lesson_id);
CREATE INDEX ix_waiting_throws_climb_id ON waiting_throws (climb_id);
CREATE INDEX ix_actions_game_id_throw ON actions (game_id, throw);
CREATE INDEX ix_chances_child_id_at ON chances (child_id, at);
CREATE INDEX ix_chances_facts ON chances (child_id, fact, claim, outcome, dice_source, at, lesson_id);
CREATE INDEX ix_chances_game_id ON chances (game_id);
CREATE INDEX ix_chances_slips ON chances (child_id, slips, dice_source, at, lesson_id);
CREATE INDEX ix_right_passes_child_id_at ON right_passes (child_id, at);
CREATE INDEX ix_right_passes_game_id ON right_passes (game_id);
CREATE INDEX ix_right_passes_slips ON right_passes (child_id, slips, dice_source, at, lesson_id);
CREATE INDEX ix_seats_child_id ON seats (child_id);
CREATE INDEX ix_places_sign_in_id ON places (sign_in_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('adults',2);
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('sign_ins',4);
INSERT INTO "sqlite_sequence" VALUES('children',4);
INSERT INTO "sqlite_sequence" VALUES('games',5);
INSERT INTO "sqlite_sequence" VALUES('lessons',2);
INSERT INTO "sqlite_sequence" VALUES('guesses',6);
INSERT INTO "sqlite_sequence" VALUES('climbs',1);
COMMIT;

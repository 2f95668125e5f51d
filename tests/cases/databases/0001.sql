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
INSERT INTO "actions" VALUES(1,2,'5e21216124f89a2c8179',1,8,'{"seat": 0, "roll": [1, 5, 4]}','rolled','2026-12-25 12:50:45.339973');
INSERT INTO "actions" VALUES(1,3,'b8e3abb0bbce1eb38a4a',1,8,'{"seat": 0, "say": "5+1"}','wrong_total','2026-12-25 12:50:45.406620');
INSERT INTO "actions" VALUES(1,4,'4082e9585206d9f5c4b3',1,8,'{"seat": 0, "say": "5+4"}','correct','2026-12-25 12:50:45.433988');
INSERT INTO "actions" VALUES(1,5,'60b5aa9177393e5b7053',1,9,'{"seat": 0, "pass": true}','missed','2026-12-25 12:50:45.469450');
INSERT INTO "actions" VALUES(1,6,'397ca92d7053aeb1a0db',1,9,'{"seat": 1, "say": "1+4+5"}','correct','2026-12-25 12:50:45.496102');
INSERT INTO "actions" VALUES(1,7,'558e529229b04d7a6c54',2,10,'{"seat": 1, "roll": [6, 5, 1]}','rolled','2026-12-25 12:50:45.534246');
INSERT INTO "actions" VALUES(1,9,'57ec546914de70fbd9a5',2,10,'{"seat": 1, "hint": 1, "numbers": [11], "seen_by": [1]}',NULL,'2026-12-25 12:50:45.682050');
INSERT INTO "actions" VALUES(1,10,'bb1cf3d67d39195fd5bf',2,10,'{"seat": 1, "say": "6+5"}','correct','2026-12-25 12:50:45.739099');
INSERT INTO "actions" VALUES(1,11,'b121e6f3b33e8a953877',2,11,'{"seat": 1, "say": "6+5+1"}','correct','2026-12-25 12:50:45.780012');
INSERT INTO "actions" VALUES(1,12,'27e04a796fa5496de206',3,9,'{"seat": 0, "roll": [1, 1, 1]}','rolled','2026-12-25 12:50:45.826053');
INSERT INTO "actions" VALUES(1,13,'982fde0ba2c3ba962bcb',3,9,'{"seat": 0, "pass": true}','right_pass','2026-12-25 12:50:45.872819');
INSERT INTO "actions" VALUES(1,14,'directed 13',3,NULL,'{"end": true}','ended','2026-12-25 12:50:45.991412');
INSERT INTO "actions" VALUES(2,1,'2c56dbe2a43c5ea8adfc',1,0,'{"seat": 0, "roll": [4, 3, 1]}','rolled','2026-12-25 12:50:46.364740');
INSERT INTO "actions" VALUES(3,2,'922dfd619314e958b6a8',1,3,'{"seat": 0, "roll": [4, 2, 3]}','rolled','2026-12-25 12:50:46.609384');
INSERT INTO "actions" VALUES(3,3,'9102a8c40cef2a67a394',1,3,'{"seat": 0, "say": "4"}','correct','2026-12-25 12:50:46.659832');
INSERT INTO "actions" VALUES(4,1,'49b167d7f782dd245c34',1,0,'{"seat": 0, "roll": [1, 2, 6]}','rolled','2026-12-25 12:50:48.078449');
INSERT INTO "actions" VALUES(4,2,'17b49f01fdd474342cbb',1,0,'{"seat": 0, "say": "1"}','correct','2026-12-25 12:50:48.109815');
INSERT INTO "actions" VALUES(4,3,'a8ff8b80c33d28280d59',1,1,'{"seat": 0, "say": "2"}','correct','2026-12-25 12:50:48.141062');
INSERT INTO "actions" VALUES(4,4,'0ab2ec1a84cf9137b747',1,2,'{"seat": 0, "pass": true}','missed','2026-12-25 12:50:48.172884');
INSERT INTO "actions" VALUES(4,5,'8b2a7957db30020185fd',2,0,'{"seat": 1, "roll": [4, 4, 4]}','rolled','2026-12-25 12:50:48.268954');
INSERT INTO "actions" VALUES(4,6,'971944282cfb4f4feae6',2,0,'{"seat": 1, "pass": true}','right_pass','2026-12-25 12:50:48.300936');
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
INSERT INTO "adults" VALUES(1,1,'Made-up Teacher','made-up teacher','scrypt:32768:8:1$5qlYnMywoc0r5I4F$a55fbaef6ab593c5d4d37a88dbbe41c04aab14f0c678781d711c2ed80f9c090cbe95ed9c80a585b9b472926e630c0ffb233c3f8de2dc230732f292cd1a98dcb8','scrypt:32768:8:1$lKPdM2H0Qb7snYgi$b1a299734d1fa2647cdd57dced715597946311265425d65989831264dd9ea227c840f4d7104f3351f0b5953f01c123f8a0532ff6b69508b0fd60c4c23a2ba4f3',1);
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
INSERT INTO "chances" VALUES('4+5',0,0,'found_after_wrong_try',1,1,1,NULL,'fair',1,'2026-12-25 12:50:45.437280','1 5 4','1 5 4',9,1,'["5+1", "5+4"]','other');
INSERT INTO "chances" VALUES('1+4+5',0,0,'missed',2,1,1,NULL,'fair',1,'2026-12-25 12:50:45.470137','1 5 4','1 5 4',10,0,'[]','no_try');
INSERT INTO "chances" VALUES('1+4+5',1,0,'found',3,2,1,NULL,'fair',1,'2026-12-25 12:50:45.496820','1 5 4','1 5 4',10,0,'["1+4+5"]','');
INSERT INTO "chances" VALUES('5+6',0,1,'found_with_hint',4,2,1,NULL,'fair',2,'2026-12-25 12:50:45.739774','6 5 1','6 5 1',11,0,'["6+5"]','');
INSERT INTO "chances" VALUES('1+5+6',0,0,'found',5,2,1,NULL,'fair',2,'2026-12-25 12:50:45.780865','6 5 1','6 5 1',12,0,'["6+5+1"]','');
INSERT INTO "chances" VALUES('4',0,0,'found',6,2,3,NULL,'fair',1,'2026-12-25 12:50:46.661970','4 2 3','4 2 3',4,0,'["4"]','');
INSERT INTO "chances" VALUES('1',0,0,'found',7,3,4,1,'fair',1,'2026-12-25 12:50:48.110469','1 2 6','1 2 6',1,0,'["1"]','');
INSERT INTO "chances" VALUES('2',0,0,'found',8,3,4,1,'fair',1,'2026-12-25 12:50:48.141732','1 2 6','1 2 6',2,0,'["2"]','');
INSERT INTO "chances" VALUES('1+2',0,0,'missed',9,3,4,1,'fair',1,'2026-12-25 12:50:48.173504','1 2 6','1 2 6',3,0,'[]','no_try');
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
INSERT INTO "children" VALUES(1,1,'Ada','ada','fox',0,'HHKWH9NJ',0,0,'growing','','pips',0,0,0);
INSERT INTO "children" VALUES(2,1,'Ben','ben','turtle',0,'TP7DTRMJ',0,0,'growing','','pips',0,0,0);
INSERT INTO "children" VALUES(3,1,'Zoë','zoë','panda',0,'HDDDJPPP',0,0,'growing','','pips',0,0,0);
INSERT INTO "children" VALUES(4,1,'ليلى','ليلى','frog',0,'XR9TKNXY',0,1,'growing','fr','pips',0,1,0);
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
	devices INTEGER NOT NULL, 
	minutes INTEGER NOT NULL, 
	goal INTEGER NOT NULL, 
	squares INTEGER NOT NULL, 
	CONSTRAINT fk_climbs_class_id FOREIGN KEY(class_id) REFERENCES classes (id) ON DELETE CASCADE
);
INSERT INTO "climbs" VALUES(1,1,1,10,35,0);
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
INSERT INTO "games" VALUES(1,1,NULL,NULL,'f4a2b5105d9ed42bb7e7','fair',NULL,NULL,'{"rules": {}, "steps": [8, 9], "turn": 0}','[[[0, [6, 6, 6]], [1, [1, 1, 1]]]]','{"rules": {}, "steps": [9, 12], "turn": 1, "phase": "over", "away": [], "throw": {"roller": 0, "dice": [1, 1, 1], "looks": [], "answers": [{"seat": 0, "number": 10, "unspent": [1, 1, 1], "claim": false, "wrong_tries": [], "found": []}], "overlooked": [], "awards": []}}','{"misses": [], "skipped": [], "passed": false}',14,3,1,1,'2026-12-25 12:50:45.990968');
INSERT INTO "games" VALUES(2,1,NULL,NULL,'5e34d65b84821d2e2003','practice',NULL,NULL,'{"rules": {"top": 6}, "steps": [0, 0], "turn": 0}','[[[0, [6, 6, 6]], [1, [1, 1, 1]]]]','{"rules": {"top": 6}, "steps": [0, 0], "turn": 0, "phase": "spot", "away": [], "throw": {"roller": 0, "dice": [4, 3, 1], "looks": [{"seat": 0, "unspent": [4, 3, 1], "wrong_tries": []}], "answers": [], "overlooked": [], "awards": []}}','{"misses": [], "skipped": [], "passed": false}',2,1,0,0,'2026-12-25 12:50:47.398700');
INSERT INTO "games" VALUES(3,1,NULL,NULL,'c58af736062b48f55be4','fair',NULL,NULL,'{"rules": {"reuse_dice": false, "roll_again": true, "rest_at_top": false, "missed": "off"}, "steps": [3], "turn": 0}','[]','{"rules": {"reuse_dice": false, "roll_again": true, "rest_at_top": false, "missed": "off"}, "steps": [4], "turn": 0, "phase": "spot", "away": [], "throw": {"roller": 0, "dice": [4, 2, 3], "looks": [{"seat": 0, "unspent": [2, 3], "wrong_tries": []}], "answers": [{"seat": 0, "number": 4, "unspent": [4, 2, 3], "claim": false, "wrong_tries": [], "found": [4]}], "overlooked": [], "awards": []}}','{"misses": [], "skipped": [], "passed": false}',3,1,0,0,'2026-12-25 12:50:46.659025');
INSERT INTO "games" VALUES(4,1,1,1,'WRoXYOkKoZXUj8kZegox5HsUKM87obMN','fair',NULL,NULL,'{"rules": {}, "steps": [0, 0], "turn": 0}','[[[0, [6, 6, 6]], [1, [1, 1, 1]]]]','{"rules": {}, "steps": [2, 0], "turn": 0, "phase": "roll", "away": [], "throw": {"roller": 1, "dice": [4, 4, 4], "looks": [], "answers": [{"seat": 1, "number": 1, "unspent": [4, 4, 4], "claim": false, "wrong_tries": [], "found": []}], "overlooked": [], "awards": []}}','{"misses": [{"seat": 0, "number": 3, "unspent": [1, 2, 6]}], "skipped": [], "passed": false}',7,2,0,0,'2026-12-25 12:50:48.338787');
INSERT INTO "games" VALUES(5,1,2,1,'HH1AY4nKBvZ-fNc7dwDsOzV8qqPrLahF','climb',NULL,1,'{"rules": {"one_step": true, "missed": "off"}, "steps": [0], "turn": 0}','[]','{"rules": {"one_step": true, "missed": "off"}, "steps": [0], "turn": 0, "phase": "roll", "away": [], "throw": {"roller": 0, "dice": [], "looks": [], "answers": [], "overlooked": [], "awards": []}}','{}',1,0,0,0,'2026-12-25 12:50:48.609074');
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
INSERT INTO "lessons" VALUES(1,1,NULL,'2026-12-25 12:50:47.471824','2026-12-25 12:50:48.331710',0,0,'{"rules": {}, "dice": "fair", "climb": null, "size": 2}');
INSERT INTO "lessons" VALUES(2,1,NULL,'2026-12-25 12:50:48.392439','2026-12-25 12:50:48.607895',0,0,'{"rules": {"one_step": true, "missed": "off"}, "dice": "climb", "climb": 1, "size": 1}');
CREATE TABLE links (
	token_hash VARCHAR NOT NULL, 
	adult_id INTEGER NOT NULL, 
	game_id INTEGER, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_links PRIMARY KEY (token_hash), 
	CONSTRAINT fk_links_adult_id FOREIGN KEY(adult_id) REFERENCES adults (id) ON DELETE CASCADE, 
	CONSTRAINT fk_links_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "links" VALUES('b0657ef77af0824fcdffdc2710021465a8823ea242a5fb56782041683f7b5777',2,NULL,'2027-01-01 12:50:47.284777');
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
INSERT INTO "right_passes" VALUES(1,1,1,NULL,'fair',3,'2026-12-25 12:50:45.877612','1 1 1','1 1 1',10,0,'[]','');
INSERT INTO "right_passes" VALUES(2,1,4,1,'fair',2,'2026-12-25 12:50:48.301579','4 4 4','4 4 4',1,0,'[]','');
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
INSERT INTO "sign_ins" VALUES(1,'de6f66cca83f2fb1727d9f76a33db4015161134ef0d5f1a89879d8f11cd790e5',NULL,1,0,NULL,NULL,NULL,NULL);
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

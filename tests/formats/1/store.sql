BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE attempts (
	id TEXT NOT NULL, 
	run TEXT NOT NULL, 
	case_id TEXT NOT NULL, 
	repeat INTEGER NOT NULL, 
	turn INTEGER NOT NULL, 
	reuse_key TEXT, 
	cost_usd DOUBLE, 
	detail TEXT NOT NULL, 
	sent BLOB NOT NULL, 
	received BLOB NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(run) REFERENCES runs (id)
);
INSERT INTO "attempts" VALUES('18f48aa57f1f642f98319830','13f72f9da0','doc01-lookup',0,0,NULL,NULL,'{"started_at":1798214594.6259704,"latency_ms":8.505507999871043,"first_token_ms":null,"http_status":500,"served":{},"deviations":[],"notes":[],"failure":{"remedy":"retry","message":"HTTP 500: once","retry_after_s":null,"cost_usd":null,"unreached":false}}',X'7B226D6F64656C223A20226D6F636B222C20226D65737361676573223A205B7B22726F6C65223A202275736572222C2022636F6E74656E74223A2022526561642074686520646F63756D656E742C207468656E20616E7377657220746865207175657374696F6E2066726F6D2069742E2047697665206F6E6C792074686520616E737765722C20696E20612066657720776F7264732E5C6E5C6E446F63756D656E743A205468652073686970204E6F766F766961206361727269657320636F666665652E205468652073686970204E6F766F76696120776173206C61756E6368656420696E20313733372E20546865206669727374206361707461696E206F66207468652073686970204E6F766F76696120776173204A6F7262656B2E20546865206669727374206361707461696E206F66207468652073686970204B656C656D69722077617320526F737769636B2E205468652073686970204B656C656D6972206361727269657320636F616C2E205468652073686970204B656C656D697220776173206C61756E6368656420696E20313834382E2054686520736869702050656C6F7669612063617272696573206D6172626C652E20546865206669727374206361707461696E206F662074686520736869702050656C6F766961207761732054616D69782E2054686520736869702050656C6F76696120776173206C61756E6368656420696E20313732332E5C6E5C6E5175657374696F6E3A205768617420646F65732074686520736869702050656C6F7669612063617272793F227D5D2C202274656D7065726174757265223A20302E302C20226D61785F746F6B656E73223A20343039367D',X'7B226572726F72223A207B226D657373616765223A20226F6E6365227D7D');
INSERT INTO "attempts" VALUES('18f48aa5950fe61fe457f299','13f72f9da0','doc01-lookup',0,0,'69ef53bf0c5b17dba8c962e2d08b46dd',0.25,'{"started_at":1798214595.0009916,"latency_ms":1.6115329999593087,"first_token_ms":null,"http_status":200,"served":{"model":"mock-2026","host":"127.0.0.1:36945","settings":"{\"temperature\": 0.0, \"max_tokens\": 4096}"},"deviations":[],"notes":[],"reply":{"text":"marble","finish":"stop","input_tokens":100,"output_tokens":10,"cost_usd":0.25,"tool_calls":[]}}',X'7B226D6F64656C223A20226D6F636B222C20226D65737361676573223A205B7B22726F6C65223A202275736572222C2022636F6E74656E74223A2022526561642074686520646F63756D656E742C207468656E20616E7377657220746865207175657374696F6E2066726F6D2069742E2047697665206F6E6C792074686520616E737765722C20696E20612066657720776F7264732E5C6E5C6E446F63756D656E743A205468652073686970204E6F766F766961206361727269657320636F666665652E205468652073686970204E6F766F76696120776173206C61756E6368656420696E20313733372E20546865206669727374206361707461696E206F66207468652073686970204E6F766F76696120776173204A6F7262656B2E20546865206669727374206361707461696E206F66207468652073686970204B656C656D69722077617320526F737769636B2E205468652073686970204B656C656D6972206361727269657320636F616C2E205468652073686970204B656C656D697220776173206C61756E6368656420696E20313834382E2054686520736869702050656C6F7669612063617272696573206D6172626C652E20546865206669727374206361707461696E206F662074686520736869702050656C6F766961207761732054616D69782E2054686520736869702050656C6F76696120776173206C61756E6368656420696E20313732332E5C6E5C6E5175657374696F6E3A205768617420646F65732074686520736869702050656C6F7669612063617272793F227D5D2C202274656D7065726174757265223A20302E302C20226D61785F746F6B656E73223A20343039367D',X'7B226964223A202263686174636D706C2D31222C20226F626A656374223A2022636861742E636F6D706C6574696F6E222C202263726561746564223A20312C20226D6F64656C223A20226D6F636B2D32303236222C202263686F69636573223A205B7B22696E646578223A20302C202266696E6973685F726561736F6E223A202273746F70222C20226D657373616765223A207B22726F6C65223A2022617373697374616E74222C2022636F6E74656E74223A20226D6172626C65227D7D5D2C20227573616765223A207B2270726F6D70745F746F6B656E73223A203130302C2022636F6D706C6574696F6E5F746F6B656E73223A2031302C2022746F74616C5F746F6B656E73223A203131302C2022636F7374223A20302E32357D7D');
INSERT INTO "attempts" VALUES('18f48aa59569519bc6eb3aa8','13f72f9da0','doc02-reverse',0,0,'acb0a033870c0a5a4a8aa3dda1a2c877',0.25,'{"started_at":1798214595.0043612,"latency_ms":4.111283999918669,"first_token_ms":null,"http_status":200,"served":{"model":"mock-2026","host":"127.0.0.1:36945","settings":"{\"temperature\": 0.0, \"max_tokens\": 4096}"},"deviations":[],"notes":[],"reply":{"text":"nul \u0000 half \ud83d","finish":"stop","input_tokens":100,"output_tokens":10,"cost_usd":0.25,"tool_calls":[]}}',X'7B226D6F64656C223A20226D6F636B222C20226D65737361676573223A205B7B22726F6C65223A202275736572222C2022636F6E74656E74223A2022526561642074686520646F63756D656E742C207468656E20616E7377657220746865207175657374696F6E2066726F6D2069742E2047697665206F6E6C792074686520616E737765722C20696E20612066657720776F7264732E5C6E5C6E446F63756D656E743A205468652076696C6C6167652056656C697468206973206B6E6F776E20666F7220697473206D7573746172642E205468652076696C6C6167652056656C697468206C696573206F6E20746865207269766572204A6F727769636B2E205468652076696C6C6167652056656C697468206861732031343820696E6861626974616E74732E205468652076696C6C6167652050656C6164696E206C696573206F6E2074686520726976657220476F7262656B2E205468652076696C6C6167652050656C6164696E206973206B6E6F776E20666F722069747320686F6E65792E205468652076696C6C6167652050656C6164696E206861732034383820696E6861626974616E74732E205468652076696C6C616765204D61726978206C696573206F6E207468652072697665722042616C656D69722E205468652076696C6C616765204D61726978206861732032313320696E6861626974616E74732E205468652076696C6C616765204D61726978206973206B6E6F776E20666F7220697473206C6163652E5C6E5C6E5175657374696F6E3A2057686963682076696C6C616765206C696573206F6E2074686520726976657220476F7262656B3F227D5D2C202274656D7065726174757265223A20302E302C20226D61785F746F6B656E73223A20343039367D',X'7B226964223A202263686174636D706C2D31222C20226F626A656374223A2022636861742E636F6D706C6574696F6E222C202263726561746564223A20312C20226D6F64656C223A20226D6F636B2D32303236222C202263686F69636573223A205B7B22696E646578223A20302C202266696E6973685F726561736F6E223A202273746F70222C20226D657373616765223A207B22726F6C65223A2022617373697374616E74222C2022636F6E74656E74223A20226E756C205C75303030302068616C66205C7564383364227D7D5D2C20227573616765223A207B2270726F6D70745F746F6B656E73223A203130302C2022636F6D706C6574696F6E5F746F6B656E73223A2031302C2022746F74616C5F746F6B656E73223A203131302C2022636F7374223A20302E32357D7D');
INSERT INTO "attempts" VALUES('18f48aa59605636bfc29dcec','13f72f9da0','doc03-two-step',0,0,'f4e79a734a1fc0fa6e3ee2ee696988d1',0.25,'{"started_at":1798214595.0173519,"latency_ms":1.3564740002038889,"first_token_ms":null,"http_status":200,"served":{"model":"mock-2026","host":"127.0.0.1:36945","settings":"{\"temperature\": 0.0, \"max_tokens\": 4096}"},"deviations":[],"notes":[],"reply":{"text":"cut","finish":"length","input_tokens":100,"output_tokens":10,"cost_usd":0.25,"tool_calls":[]}}',X'7B226D6F64656C223A20226D6F636B222C20226D65737361676573223A205B7B22726F6C65223A202275736572222C2022636F6E74656E74223A2022526561642074686520646F63756D656E742C207468656E20616E7377657220746865207175657374696F6E2066726F6D2069742E2047697665206F6E6C792074686520616E737765722C20696E20612066657720776F7264732E5C6E5C6E446F63756D656E743A2054686520706C616E74204E6F7669746820636F6D65732066726F6D207468652069736C616E64206F662050656C756C656E2E2054686520706C616E74204E6F766974682068617320707572706C6520666C6F776572732E2054686520706C616E74204E6F766974682067726F777320746F2035312063656E74696D65747265732E2054686520706C616E74204C6F6D7769636B20636F6D65732066726F6D207468652069736C616E64206F66204B656C6974682E2054686520706C616E74204C6F6D7769636B2068617320626C756520666C6F776572732E2054686520706C616E74204C6F6D7769636B2067726F777320746F203132332063656E74696D65747265732E2054686520706C616E742042616C6F7669612067726F777320746F203131392063656E74696D65747265732E2054686520706C616E742042616C6F76696120636F6D65732066726F6D207468652069736C616E64206F6620526F736974682E2054686520706C616E742042616C6F7669612068617320776869746520666C6F776572732E5C6E5C6E5175657374696F6E3A205768617420636F6C6F7572206172652074686520666C6F77657273206F662074686520706C616E7420746861742067726F777320746F203131392063656E74696D65747265733F227D5D2C202274656D7065726174757265223A20302E302C20226D61785F746F6B656E73223A20343039367D',X'7B226964223A202263686174636D706C2D31222C20226F626A656374223A2022636861742E636F6D706C6574696F6E222C202263726561746564223A20312C20226D6F64656C223A20226D6F636B2D32303236222C202263686F69636573223A205B7B22696E646578223A20302C202266696E6973685F726561736F6E223A20226C656E677468222C20226D657373616765223A207B22726F6C65223A2022617373697374616E74222C2022636F6E74656E74223A2022637574227D7D5D2C20227573616765223A207B2270726F6D70745F746F6B656E73223A203130302C2022636F6D706C6574696F6E5F746F6B656E73223A2031302C2022746F74616C5F746F6B656E73223A203131302C2022636F7374223A20302E32357D7D');
CREATE TABLE cases (
	protocol TEXT NOT NULL, 
	id TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	grouping TEXT NOT NULL, 
	content TEXT NOT NULL, 
	prompt TEXT NOT NULL, 
	PRIMARY KEY (protocol, id), 
	FOREIGN KEY(protocol) REFERENCES protocols (id)
);
INSERT INTO "cases" VALUES('95d296bff7680c41','doc01-lookup',0,'5ede16b5aa6e03703890c10a44b2b723916a68020608dc61e537196df2330dd6','["doc01",{"question":"lookup","topic":"ship"}]','{"id":"doc01-lookup","input":"What does the ship Pelovia carry?","context":"The ship Novovia carries coffee. The ship Novovia was launched in 1737. The first captain of the ship Novovia was Jorbek. The first captain of the ship Kelemir was Roswick. The ship Kelemir carries coal. The ship Kelemir was launched in 1848. The ship Pelovia carries marble. The first captain of the ship Pelovia was Tamix. The ship Pelovia was launched in 1723.","target":"marble","reference":{"rivals":["coffee","coal"]},"tags":{"question":"lookup","topic":"ship"},"cluster":"doc01"}','[{"role":"user","content":"Read the document, then answer the question from it. Give only the answer, in a few words.\n\nDocument: The ship Novovia carries coffee. The ship Novovia was launched in 1737. The first captain of the ship Novovia was Jorbek. The first captain of the ship Kelemir was Roswick. The ship Kelemir carries coal. The ship Kelemir was launched in 1848. The ship Pelovia carries marble. The first captain of the ship Pelovia was Tamix. The ship Pelovia was launched in 1723.\n\nQuestion: What does the ship Pelovia carry?"}]');
INSERT INTO "cases" VALUES('95d296bff7680c41','doc02-reverse',1,'8f653dfdf243a6dfde54fe67f46fde4f5c7f92624925074638ba5cecbc57ad22','["doc02",{"question":"reverse","topic":"village"}]','{"id":"doc02-reverse","input":"Which village lies on the river Gorbek?","context":"The village Velith is known for its mustard. The village Velith lies on the river Jorwick. The village Velith has 148 inhabitants. The village Peladin lies on the river Gorbek. The village Peladin is known for its honey. The village Peladin has 488 inhabitants. The village Marix lies on the river Balemir. The village Marix has 213 inhabitants. The village Marix is known for its lace.","target":"Peladin","reference":{"rivals":["Velith","Marix"]},"tags":{"question":"reverse","topic":"village"},"cluster":"doc02"}','[{"role":"user","content":"Read the document, then answer the question from it. Give only the answer, in a few words.\n\nDocument: The village Velith is known for its mustard. The village Velith lies on the river Jorwick. The village Velith has 148 inhabitants. The village Peladin lies on the river Gorbek. The village Peladin is known for its honey. The village Peladin has 488 inhabitants. The village Marix lies on the river Balemir. The village Marix has 213 inhabitants. The village Marix is known for its lace.\n\nQuestion: Which village lies on the river Gorbek?"}]');
INSERT INTO "cases" VALUES('95d296bff7680c41','doc03-two-step',2,'3491fd231c9923bc65d3aba5b4990bfc4c099132dc22670c739a72317f7fb2be','["doc03",{"question":"two-step","topic":"plant"}]','{"id":"doc03-two-step","input":"What colour are the flowers of the plant that grows to 119 centimetres?","context":"The plant Novith comes from the island of Pelulen. The plant Novith has purple flowers. The plant Novith grows to 51 centimetres. The plant Lomwick comes from the island of Kelith. The plant Lomwick has blue flowers. The plant Lomwick grows to 123 centimetres. The plant Balovia grows to 119 centimetres. The plant Balovia comes from the island of Rosith. The plant Balovia has white flowers.","target":"white","reference":{"rivals":["purple","blue"]},"tags":{"question":"two-step","topic":"plant"},"cluster":"doc03"}','[{"role":"user","content":"Read the document, then answer the question from it. Give only the answer, in a few words.\n\nDocument: The plant Novith comes from the island of Pelulen. The plant Novith has purple flowers. The plant Novith grows to 51 centimetres. The plant Lomwick comes from the island of Kelith. The plant Lomwick has blue flowers. The plant Lomwick grows to 123 centimetres. The plant Balovia grows to 119 centimetres. The plant Balovia comes from the island of Rosith. The plant Balovia has white flowers.\n\nQuestion: What colour are the flowers of the plant that grows to 119 centimetres?"}]');
INSERT INTO "cases" VALUES('c23986de4210077c','doc01-lookup',0,'c071d31007a75069719b75b47b247a64ec40767af15072edbe082b5455beb17e','["doc01",{"question":"lookup","topic":"ship"}]','{"id":"doc01-lookup","input":"What does the ship Corith carry?","context":"The ship Zantova was launched in 1805. The first captain of the ship Zantova was Rostova. The ship Zantova carries salt. The ship Halith was launched in 1907. The first captain of the ship Halith was Novith. The ship Halith carries timber. The first captain of the ship Corith was Balbek. The ship Corith carries coffee. The ship Corith was launched in 1725.","target":"coffee","reference":{"rivals":["salt","timber"]},"tags":{"question":"lookup","topic":"ship"},"cluster":"doc01"}','[{"role":"user","content":"Read the document, then answer the question from it. Give only the answer, in a few words.\n\nDocument: The ship Zantova was launched in 1805. The first captain of the ship Zantova was Rostova. The ship Zantova carries salt. The ship Halith was launched in 1907. The first captain of the ship Halith was Novith. The ship Halith carries timber. The first captain of the ship Corith was Balbek. The ship Corith carries coffee. The ship Corith was launched in 1725.\n\nQuestion: What does the ship Corith carry?"}]');
CREATE TABLE editions (
	name TEXT NOT NULL, 
	detail TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "editions" VALUES('spring','{"name":"spring","protocol":"c23986de4210077c","source":"grounded-qa","options":{"judge":null,"data":null,"seed":147749449964263987914334848390217891702,"limit":1,"repeats":null,"temperature":null,"max_tokens":null,"settings":{}},"private":true,"open_replies":false,"salt":"e3a4abfbc6876bf05c9ffaefc940fa1e","created_at":1798214595.1687195,"retired":false}');
CREATE TABLE protocols (
	id TEXT NOT NULL, 
	parts TEXT NOT NULL, 
	prompts_digest TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "protocols" VALUES('95d296bff7680c41','{"cases":{"count":3,"digest":"b1115fd05e23b54730ae887af771b762de12a9e63afe1004cc6375bac19ece55"},"prompt":{"template":"Read the document, then answer the question from it. Give only the answer, in a few words.\n\nDocument: {context}\n\nQuestion: {input}"},"decoding":{"temperature":0.0,"max_tokens":4096},"repeats":1,"judge":{"name":"grounded","version":1,"options":{}}}','9410b965b1a128f7496d1747096dd86658fd08ea013ad5192cc3a346ec0575b6');
INSERT INTO "protocols" VALUES('c23986de4210077c','{"cases":{"count":1,"digest":"c9a28a0f96798c8814314be325e70f9ab5a5284ce1f81d6be87b9732c0b1c536"},"prompt":{"template":"Read the document, then answer the question from it. Give only the answer, in a few words.\n\nDocument: {context}\n\nQuestion: {input}"},"decoding":{"temperature":0.0,"max_tokens":4096},"repeats":1,"judge":{"name":"grounded","version":1,"options":{}}}','f7a4525ec3dc6078a4c387d45a03c14e25ca716b9ec7d7e6f07753e63c724f4a');
CREATE TABLE runs (
	id TEXT NOT NULL, 
	suite TEXT NOT NULL, 
	protocol TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	touched_at DOUBLE NOT NULL, 
	detail TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(protocol) REFERENCES protocols (id)
);
INSERT INTO "runs" VALUES('13f72f9da0','grounded-qa','95d296bff7680c41',1.79821459447333502771e+09,1.79821459447333502771e+09,'{"model":"openai/mock","provider":"openai","fingerprint":"5ed201eb9eb255070060b97e8920e106f0bd4b8b6c8f4703199f045cd5931cf3","model_parts":{"endpoint":"http://127.0.0.1:36945/v1","wire":"chat","model":"mock","body":{}},"axes":[{"name":"correct","meaning":"the answer names the right value, and no rival value from the document","weight":1.0}],"presets":{},"deterministic":true,"source":"grounded-qa","options":{"judge":null,"data":null,"seed":null,"limit":3,"repeats":null,"temperature":null,"max_tokens":null,"settings":{}},"fresh":false,"parent":null,"answers_digest":null,"price":null,"retracted":null,"about":{"description":"144 questions on 48 short documents about invented things","thresholds":"An answer scores 100 if the answer names the right value, and no rival value from the document, and otherwise 0.","limits":"Only the final answer is judged, by rule. A right answer in a form that the rule misses scores 0."},"origin":"host","submitter":null}');
CREATE TABLE samples (
	run TEXT NOT NULL, 
	case_id TEXT NOT NULL, 
	repeat INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	outcome TEXT, 
	scores TEXT NOT NULL, 
	cost_usd DOUBLE, 
	input_tokens INTEGER, 
	cached_tokens INTEGER, 
	output_tokens INTEGER, 
	latency_ms DOUBLE, 
	reused BOOLEAN NOT NULL, 
	conditions TEXT NOT NULL, 
	attempts TEXT NOT NULL, 
	evidence TEXT NOT NULL, 
	PRIMARY KEY (run, case_id, repeat), 
	FOREIGN KEY(run) REFERENCES runs (id)
);
INSERT INTO "samples" VALUES('13f72f9da0','doc01-lookup',0,'answered','judged','{"correct":100.0}',0.25,100,0,10,1.61153299995930865406e+00,0,'{"served":{"model":"mock-2026","host":"127.0.0.1:36945","settings":"{\"temperature\": 0.0, \"max_tokens\": 4096}"},"deviations":[],"notes":[]}','18f48aa5950fe61fe457f299','{"public":{"extracted":"marble","reason":"the answer names the right value and no rival"},"private":{"expected":"marble"}}');
INSERT INTO "samples" VALUES('13f72f9da0','doc02-reverse',0,'answered','judged','{"correct":0.0}',0.25,100,0,10,4.11128399991866899654e+00,0,'{"served":{"model":"mock-2026","host":"127.0.0.1:36945","settings":"{\"temperature\": 0.0, \"max_tokens\": 4096}"},"deviations":[],"notes":[]}','18f48aa59569519bc6eb3aa8','{"public":{"extracted":"nul \u0000 half \ud83d","reason":"the answer does not name the right value"},"private":{"expected":"Peladin"}}');
INSERT INTO "samples" VALUES('13f72f9da0','doc03-two-step',0,'truncated',NULL,'{"correct":0.0}',0.25,100,0,10,1.35647400020388886332e+00,0,'{"served":{"model":"mock-2026","host":"127.0.0.1:36945","settings":"{\"temperature\": 0.0, \"max_tokens\": 4096}"},"deviations":[],"notes":[]}','18f48aa59605636bfc29dcec','{"public":{"reason":"the reply reached the token limit"},"private":{}}');
CREATE TABLE submissions (
	id TEXT NOT NULL, 
	edition TEXT NOT NULL, 
	submitter TEXT NOT NULL, 
	received_at DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	run TEXT NOT NULL, 
	upload BLOB NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(edition) REFERENCES editions (name)
);
CREATE TABLE tokens (
	digest TEXT NOT NULL, 
	name TEXT NOT NULL, 
	created_at DOUBLE NOT NULL, 
	revoked_at DOUBLE, 
	PRIMARY KEY (digest)
);
INSERT INTO "tokens" VALUES('2430cb2afaa3a79fb7045f36d691d2a664fdc0f547d2cf62b423253fc5747588','ada',1.79821459517036652563e+09,NULL);
CREATE TABLE tool_results (
	attempt TEXT NOT NULL, 
	protocol TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	result TEXT NOT NULL, 
	PRIMARY KEY (attempt, protocol, position), 
	FOREIGN KEY(attempt) REFERENCES attempts (id), 
	FOREIGN KEY(protocol) REFERENCES protocols (id)
);
CREATE INDEX ix_runs_suite ON runs (suite);
CREATE INDEX ix_attempts_run ON attempts (run);
CREATE INDEX ix_attempts_reuse_key ON attempts (reuse_key);
CREATE TRIGGER no_delete_protocols BEFORE DELETE ON protocols WHEN 1 BEGIN SELECT RAISE(ABORT, 'the trail is append-only'); END;
CREATE TRIGGER no_update_protocols BEFORE UPDATE ON protocols WHEN 1 BEGIN SELECT RAISE(ABORT, 'the trail is append-only'); END;
CREATE TRIGGER no_delete_cases BEFORE DELETE ON cases WHEN 1 BEGIN SELECT RAISE(ABORT, 'the trail is append-only'); END;
CREATE TRIGGER no_update_cases BEFORE UPDATE ON cases WHEN 1 BEGIN SELECT RAISE(ABORT, 'the trail is append-only'); END;
CREATE TRIGGER no_delete_attempts BEFORE DELETE ON attempts WHEN 1 BEGIN SELECT RAISE(ABORT, 'the trail is append-only'); END;
CREATE TRIGGER no_update_attempts BEFORE UPDATE ON attempts WHEN 1 BEGIN SELECT RAISE(ABORT, 'the trail is append-only'); END;
CREATE TRIGGER no_delete_tool_results BEFORE DELETE ON tool_results WHEN 1 BEGIN SELECT RAISE(ABORT, 'the trail is append-only'); END;
CREATE TRIGGER no_update_tool_results BEFORE UPDATE ON tool_results WHEN 1 BEGIN SELECT RAISE(ABORT, 'the trail is append-only'); END;
CREATE TRIGGER no_delete_samples BEFORE DELETE ON samples WHEN 1 BEGIN SELECT RAISE(ABORT, 'the trail is append-only'); END;
CREATE TRIGGER no_update_samples BEFORE UPDATE ON samples WHEN OLD.status != 'error' BEGIN SELECT RAISE(ABORT, 'the trail is append-only'); END;
COMMIT;

/** The children's pages outside a game. */

import "./live.js";
import { startSpeech } from "./speech.js";

startSpeech();

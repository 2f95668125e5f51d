/** The children's pages outside a game. */

import "./live.js";
import { sayings, speak, startSpeech } from "./speech.js";

startSpeech();
if (document.querySelector('[data-read-aloud="true"]')) speak(sayings());

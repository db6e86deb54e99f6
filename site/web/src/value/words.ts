import { translator } from "../lib/translate";
import messages from "./messages.json";

export const t = translator(messages);

import { translator } from "../lib/translate";
import messages from "./messages.json";

export { count } from "../views/names";

export const t = translator(messages);

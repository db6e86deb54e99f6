// The script of the cover and of each language's home page.
import { attachMap } from "./map";
import { attachMaze } from "./maze";
import { attachProgress } from "./progress";

attachProgress();
for (const figure of document.querySelectorAll<HTMLElement>(".maze")) attachMaze(figure);
for (const map of document.querySelectorAll<HTMLElement>(".course-map")) attachMap(map);

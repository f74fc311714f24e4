import { byId, element, request } from "./dom.js";
import { startExplaining } from "./explain.js";
import { startFeed } from "./live.js";

startExplaining();

const { languages, live } = await request("v1/about");
const names = new Intl.DisplayNames("en", { type: "language" });
byId("lang").append(...languages.map((value) => element("option", { value }, names.of(value))));
if (live) startFeed();

import { render } from "preact";
import { App } from "./app.tsx";
import { listenToKeys } from "./keys.ts";
import { keepUpToDate } from "./live.ts";
import { followLinks } from "./route.ts";
import { restoreTheme } from "./theme.ts";

followLinks();
listenToKeys();
render(<App />, document.body);
void keepUpToDate();
// Last, because it throws where the browser refuses storage.
restoreTheme();

/** A link that ends in #host=…&player=…&token=… plays on that host. The rules are in ../honey-hill. */

import { playAlone } from "./alone.js";
import { playOnHost } from "./hosted.js";

// A browser sends no server what follows the #, so the token is in no log.
const { host, player, token } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
addEventListener("hashchange", () => location.reload());

if (host) playOnHost(host, player, token);
else playAlone();

// A worker hears no message while Python runs. So slow work asks the service worker, which numbers the requests,
// whether a later one has come. That has to be a blocking request, since Python cannot wait for anything else.

const LATEST = new URL("latest", location.href).href;
let askable = true;

/** The number of the last request that the app's pages have made; 0 in a browser that cannot say. */
export function latestRequest() {
  if (!askable) return 0;
  try {
    const asking = new XMLHttpRequest();
    asking.open("GET", LATEST, false);
    asking.send();
    askable = asking.getResponseHeader("X-Latest") !== null;
    return Number(asking.getResponseHeader("X-Latest"));
  } catch {
    askable = false;
    return 0;
  }
}

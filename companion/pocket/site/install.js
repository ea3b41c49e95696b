// Gets the site onto the phone, and watches for a newer one.

const ROOT = new URL(".", location).href;
const workers = navigator.serviceWorker;
const TENTHS = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
const megabytes = (bytes) => (bytes / 1e6).toLocaleString(document.documentElement.lang, TENTHS);

function explain({ name, message, file, status }) {
  if (name === "QuotaExceededError") return msg("This phone's storage is too full for the app. Free 100 MB or so.");
  if (name === "TypeError") return msg("The download stopped. The first visit needs a connection; later ones do not.");
  if (name === "NotServed") return msg("The site answered {status} for {file}.", { status, file });
  if (name === "Damaged") return msg("The site's copy of {file} is damaged.", { file });
  return message;
}

function firstDownload(registration, onProgress) {
  const news = new BroadcastChannel(`companion ${ROOT}`);
  return new Promise((resolve, reject) => {
    news.onmessage = ({ data: { loaded, total, failure } }) => {
      const sizes = { loaded: megabytes(loaded), total: megabytes(total) };
      if (failure) reject(new Error(explain(failure)));
      else onProgress(msg("Downloading, this once\n{loaded} of {total} MB", sizes), loaded / total);
    };
    workers.addEventListener("controllerchange", resolve, { once: true });
    // Its own account of the failure may still be on the way.
    registration.installing?.addEventListener("statechange", ({ target }) => {
      if (target.state === "redundant") setTimeout(reject, 500, new Error(msg("The app could not be stored.")));
    });
    // After a forced reload, the page is not controlled until it asks.
    registration.active?.postMessage("claim");
  }).finally(() => news.close());
}

// Resolves once this page is served from the phone. Rejects with a sentence for the player.
export async function install(onProgress) {
  if (!isSecureContext) throw new Error(msg("The pocket edition must be opened at an https:// address."));
  if (!workers || !window.WebAssembly || !window.DecompressionStream) {
    throw new Error(msg("This browser cannot keep the app. Use a recent one, outside private browsing."));
  }
  if (workers.controller?.scriptURL === `${ROOT}sw.js`) return;
  onProgress(msg("Downloading, this once"), 0);
  const registration = await workers.register("sw.js", { updateViaCache: "none" }).catch((error) => {
    const refused = msg("The browser refused to keep the app. Allow this site to store data, outside private browsing.");
    throw new Error(error.name === "TypeError" ? explain(error) : refused);
  });
  await firstDownload(registration, onProgress);
}

// Calls back with a function that switches to the newer release, once that is wholly on the phone.
export async function watchForUpdate(onReady) {
  const registration = await workers.ready;
  const check = () => registration.waiting && onReady(() => registration.waiting?.postMessage("take over"));
  const follow = () => registration.installing?.addEventListener("statechange", check);
  const look = () => document.hidden || registration.update().catch(() => {});
  registration.addEventListener("updatefound", follow);
  workers.addEventListener("controllerchange", () => location.reload());
  document.addEventListener("visibilitychange", look);
  follow();
  check();
  look();
}

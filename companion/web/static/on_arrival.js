// Opens the drawer that a link to the play screen asked for, once.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  document.getElementById("on-arrival")?.click();
  const address = new URL(location.href);
  address.searchParams.delete("audit");
  history.replaceState(history.state, "", address);
});

// A console link carries its code after the #, which browsers never send and so no log records.
if (location.hash.length > 1) {
  document.getElementById("code").value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

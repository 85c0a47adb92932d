// Fills in the set-up code from the link, and the browser's time zone. Without this script,
// both are entered by hand.
(() => {
  "use strict";

  const field = document.querySelector("[name=code]");
  function takeCode() {
    field.value = location.hash.slice(1) || field.value;
    field.closest(".field").hidden = Boolean(field.value);
  }
  takeCode();
  addEventListener("hashchange", takeCode);

  const zones = document.querySelector("[name=time_zone][data-follows-browser]");
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (zones && [...zones.options].some((option) => option.value === timeZone)) zones.value = timeZone;
})();

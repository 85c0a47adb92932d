// Moves the set-up code from the link into the form. Without this script it is pasted by hand.
(() => {
  "use strict";

  const field = document.querySelector("[name=code]");
  function takeCode() {
    field.value = location.hash.slice(1) || field.value;
    field.closest(".field").hidden = Boolean(field.value);
  }
  takeCode();
  addEventListener("hashchange", takeCode);
})();

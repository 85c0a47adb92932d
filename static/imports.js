// Sends the admin's file as soon as it is chosen or dropped, and shows how much has arrived.

const form = document.getElementById("import-file");
const bar = form.querySelector("progress");
const say = (words) => (form.querySelector("[role=status]").textContent = words);
let request;

document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer.items[0]?.webkitGetAsEntry()?.isDirectory) {
    say("This is a folder. Pack it as a ZIP file, and drop that.");
  } else if (event.dataTransfer.files.length > 1) {
    say("These are several files. Pack them as one ZIP file, and drop that.");
  } else {
    form.elements.file.files = event.dataTransfer.files;
    form.requestSubmit();
  }
});
form.elements.file.addEventListener("change", () => form.requestSubmit());

form.addEventListener("submit", (event) => {
  event.preventDefault();
  request?.abort();
  if (form.elements.file.files[0].size > form.dataset.megabytes * 1e6) {
    return say(`This file has over ${form.dataset.megabytes} MB. Import it with the command.`);
  }
  request = new XMLHttpRequest();
  request.responseType = "document";
  request.upload.onprogress = ({ loaded, total }) => {
    Object.assign(bar, { hidden: false, max: total, value: loaded });
  };
  request.onload = request.onerror = () => {
    if (request.status === 200 && request.responseURL !== location.href) {
      return location.assign(request.responseURL);
    }
    bar.hidden = true;
    const refusal = request.response?.querySelector(".errorlist")?.textContent;
    const tooBig = request.status === 413 && "The proxy in front of the site refused a file this big.";
    say(refusal || tooBig || "The file did not arrive. Please try again.");
  };
  say("Sending the file.");
  request.open("POST", location.href);
  request.send(new FormData(form));
});

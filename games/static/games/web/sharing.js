// Copy link, Share and Remind. The last two are links to a mail, for browsers that cannot share.

import { on } from "./dom.js";

async function copy(control, link) {
  const { done, failed } = control.dataset;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // Plain http has no Clipboard API.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", link);
      event.preventDefault();
    };
    document.addEventListener("copy", fill, { once: true });
    if (!document.execCommand("copy")) return prompt(failed, link);
  }
  const copied = control.querySelector("[aria-live]");
  copied.textContent = done;
  setTimeout(() => copied.replaceChildren(), 3000);
}

on("click", (event) => {
  const control = event.target.closest("[data-copies], [data-shares]");
  if (control?.dataset.copies) return copy(control, control.dataset.copies);
  if (!control || !(navigator.share || control.dataset.done)) return;
  event.preventDefault();
  const mail = new URLSearchParams(control.search);
  const [text, url] = [mail.get("subject"), mail.get("body")];
  if (navigator.share) navigator.share({ text, url }).catch(() => {}); // closing the sheet rejects
  else copy(control, control.dataset.shares || url);
});

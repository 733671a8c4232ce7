// Reads the files that a player gives to a command or a form.

const MAX_BYTES = 10 * 2 ** 20;

/** What to tell a player whose files are too large to send together, or nothing. */
export function whyTooLarge(files) {
  if (files.reduce((sum, { size }) => sum + size, 0) <= MAX_BYTES) return "";
  return `${files.map(({ name }) => name).join(" + ")} is too large. Discord takes files of up to 10 MB.`;
}

/** A file as the server takes it. Fails with a sentence for the player. */
export function readFile(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, base64: reader.result.split(";base64,")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} can't be read.`));
    reader.readAsDataURL(file);
  });
}

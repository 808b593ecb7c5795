export const letter = (seat) => String.fromCharCode(65 + seat);

export const counted = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const percent = (share) => `${(100 * share).toFixed(1)}%`;

/** The request has been understood, and the message says what is wrong with it. Asking again would not help. */
export class Refusal extends Error {}

/** Some hosts send our request back as a prompt, which is known by this start. */
export const REQUEST_OPENING = "Logbook noticed that";

/** How long work tells a front end where it stands. A total of 0 is a wait of unknown length. */
export type Progress = (step: string, done: number, total: number) => void;

/** How long work tells a front end where it stands. */
export type Progress = (step: string, done: number, total: number) => void;

/** A question whose answer is yes unless the person says no. */
export async function offer(message: string): Promise<boolean> {
  const { confirm } = await import("@inquirer/prompts");
  return confirm({ message, default: true }, { output: process.stderr });
}

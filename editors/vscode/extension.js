// Starts `daybreak lsp`, and runs the scenario that the cursor is in. All else is the server's.
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const SCENARIO = /\.scenario\.ya?ml$/;

/** @type {LanguageClient | undefined} */
let client;

const daybreak = () => vscode.workspace.getConfiguration("daybreak").get("path", "daybreak");

/** @param {vscode.ExtensionContext} context */
export async function activate(context) {
  const fileEvents = vscode.workspace.createFileSystemWatcher("**/*.{yaml,yml,csv,tsv,xlsx}");
  let started = start(fileEvents);
  context.subscriptions.push(
    fileEvents,
    vscode.commands.registerCommand("daybreak.run", run),
    vscode.workspace.onDidChangeConfiguration((change) => {
      // In turn, since a server that is still starting cannot be stopped.
      if (change.affectsConfiguration("daybreak")) started = started.then(() => start(fileEvents));
    }),
  );
  await started;
}

export async function deactivate() {
  if (client?.isRunning()) await client.stop();
}

/** @param {vscode.FileSystemWatcher} fileEvents */
async function start(fileEvents) {
  await deactivate();
  const documentSelector = [{ scheme: "file", pattern: "**/*.{yaml,yml,csv,tsv}" }];
  const server = { command: daybreak(), args: ["lsp"] };
  client = new LanguageClient("daybreak", "Daybreak", server, {
    documentSelector,
    synchronize: { fileEvents },
  });
  try {
    await client.start();
  } catch {
    const advice = "Install Daybreak with its editor extra, and give its path in the setting daybreak.path.";
    vscode.window.showErrorMessage(`Daybreak did not start. ${advice}`);
  }
}

/** A process, and no shell, so that a file's name is never read as a command. */
async function run() {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !SCENARIO.test(document.fileName)) {
    vscode.window.showInformationMessage("Put the cursor in a *.scenario.yaml file first.");
    return;
  }
  await vscode.workspace.saveAll(false);
  const scope = vscode.workspace.getWorkspaceFolder(document.uri) ?? vscode.TaskScope.Workspace;
  const process = new vscode.ProcessExecution(daybreak(), ["run", document.fileName]);
  const task = new vscode.Task({ type: "process" }, scope, "Run this scenario", "Daybreak", process, []);
  task.presentationOptions = { clear: true, showReuseMessage: false };
  await vscode.tasks.executeTask(task);
}

// The publishing workflow, read as text, since only GitHub can run it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

const read = (path) => readFile(new URL(`../../${path}`, import.meta.url), "utf8");
const workflow = await read(".github/workflows/publish.yml");
const [build, toolchain] = await Promise.all([read("web/build"), read("web/toolchain.sh")]);
const jobs = workflow.replace(/^ *#.*\n/gm, "").split(/^jobs:\n/m)[1].split(/^(?= {2}\S)/m);

function jobWith(text) {
  const found = jobs.filter((job) => job.includes(text));
  assert.equal(found.length, 1, `one job should have "${text}"`);
  return found[0];
}

const condition = (job) => job.match(/^ {4}if: (.*)$/m)?.[1];

test("the workflow installs what the web build demands before running it", () => {
  const [setup] = jobWith("run: web/build").split("run: web/build");
  const installed = [...setup.matchAll(/apt-get install (.*)/g)].flatMap(([, names]) => names.split(" "));
  const demands = [...build.matchAll(/command -v (\S+).*/g)];
  assert.notEqual(demands.length, 0);
  for (const [line, program] of demands) {
    const debianPackage = line.match(/\((\S+) on Debian\)/)?.[1] ?? program;
    assert.ok(installed.includes(debianPackage), `${program} needs ${debianPackage} installed`);
  }
  const [, target] = toolchain.match(/^wasm_target=(.*)$/m);
  assert.ok(setup.includes(`rustup target add ${target}`), `Rust needs the ${target} target`);
});

test("Pages is deployed only from the default branch, never from a tag", () => {
  const onDefaultBranch = "github.ref == format('refs/heads/{0}', github.event.repository.default_branch)";
  assert.equal(condition(jobWith("actions/deploy-pages")), onDefaultBranch);
});

test("a tag has the default branch publish that tag's site", () => {
  const request = jobWith("gh workflow run publish.yml");
  assert.equal(condition(request), "github.ref_type == 'tag'");
  assert.match(request, /actions: write/);
  assert.match(request, /--ref "\$DEFAULT_BRANCH" --raw-field tag="\$GITHUB_REF"/);
  assert.match(jobWith("run: web/build"), /ref: \$\{\{ inputs\.tag \}\}/);
});

test("each desktop's archive carries the site beside the program", () => {
  const desktop = jobWith("tar czf");
  assert.match(desktop, /needs: site\n/);
  assert.match(desktop, /name: site\n *path: serried\/site\n/);
});

/** Joins V8's profiles of several time slices into one, with one node for each call path. */
export function joinProfiles(profiles) {
  const nodes = new Map();
  const [samples, timeDeltas] = [[], []];
  for (const profile of profiles) {
    const byId = new Map(profile.nodes.map((node) => [node.id, node]));
    const newIds = new Map();
    const visit = ({ id, callFrame, hitCount = 0, children = [] }, parent) => {
      const key = JSON.stringify([parent?.id, callFrame]);
      if (!nodes.has(key)) {
        nodes.set(key, { id: nodes.size + 1, callFrame, hitCount: 0, children: [] });
        parent?.children.push(nodes.size);
      }
      const node = nodes.get(key);
      node.hitCount += hitCount;
      newIds.set(id, node.id);
      for (const child of children) visit(byId.get(child), node);
    };
    visit(profile.nodes[0]);
    profile.samples.forEach((id, index) => {
      samples.push(newIds.get(id));
      // The first interval is the profiler's own start.
      timeDeltas.push(index === 0 ? 0 : profile.timeDeltas[index]);
    });
  }
  const endTime = timeDeltas.reduce((sum, delta) => sum + delta, 0);
  return { nodes: [...nodes.values()], startTime: 0, endTime, samples, timeDeltas };
}

# One node of the server. Give it REDIS_URL and DATABASE_URL; every other setting is a variable too.

FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . ./
RUN npm run build && rm -r dist/.build
# COPY keeps the checkout's permissions, and after umask 077 only root could read these.
RUN mkdir image && mv dist package.json LICENSE deploy/image/* image && chmod -R a+rX image

FROM node:24-slim AS dependencies
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:24-slim
WORKDIR /app
ENV NODE_ENV=production
COPY --from=dependencies /app/node_modules ./node_modules
COPY --from=build /app/image ./
# The base image's user "node". Kubernetes' runAsNonRoot check needs a number.
USER 1000:1000
EXPOSE 3000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["node", "/app/health.js"]
ENTRYPOINT ["sh", "/app/start.sh"]

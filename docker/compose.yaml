name: semanno

services:
  semanno:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      SEMANNO_PUBLIC_URL: ${SEMANNO_PUBLIC_URL:?Set it to the address at which the service is reached}
      SEMANNO_SECRET: ${SEMANNO_SECRET:-}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
